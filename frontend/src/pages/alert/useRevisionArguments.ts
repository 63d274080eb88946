import type { Alert } from "../../api/types";
import { shellWord } from "../../format/text";
import { useCommitNames } from "../../shell/useCommitNames";

/** The alert's two commits, as the last arguments of a command. */
export function useRevisionArguments({ good_commit, bad_commit }: Alert): string {
  const names = useCommitNames();
  return [good_commit, bad_commit]
    .map((hash) => (names.isLabel(hash) ? shellWord(names.revision(hash)) : hash.slice(0, 12)))
    .join(" ");
}
