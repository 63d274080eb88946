/** The report's few words that the API does not give. */
import type { Report } from "../../api/types";
import { shortHash } from "../../format/text";

const nameOf = ({ name, hash }: Report["base"]) => name ?? shortHash(hash);

export const titleOf = ({ base, head }: Report) =>
  `Performance of ${nameOf(head)} against ${nameOf(base)}`;
