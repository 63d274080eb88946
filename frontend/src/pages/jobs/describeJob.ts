import type { JobSummary } from "../../api/types";
import type { CommitNames } from "../../format/commitNames";

export const describeJob = ({ id, kind, base, head }: JobSummary, names: CommitNames) =>
  `Job ${id}: ${kind} ${base ? `${names.showRevision(base)}..` : ""}${names.showRevision(head)}`;

export const placeOfJob = ({ machine, config }: JobSummary) =>
  machine + (config ? ` (${config})` : "");
