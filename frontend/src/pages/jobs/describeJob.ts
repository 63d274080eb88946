import type { JobSummary } from "../../api/types";
import { shortHash } from "../../format/text";

const short = (revision: string) =>
  /^[0-9a-f]{40,}$/.test(revision) ? shortHash(revision) : revision;

export const describeJob = ({ id, kind, base, head }: JobSummary) =>
  `Job ${id}: ${kind} ${base ? `${short(base)}..` : ""}${short(head)}`;
