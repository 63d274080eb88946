import { useQuery } from "@tanstack/react-query";
import { sameCodeQuery } from "../../api/series";
import { counted } from "../../format/text";
import { groupBy } from "../../groupBy";
import { useCommitNames } from "../../shell/useCommitNames";
import type { CommitAnnotation, History } from "./data";

const MOST_NAMED = 5;

/** One mark for the commits between two points that were not launched. */
export function useSameCode({ series, points }: History, branch?: string): CommitAnnotation[] {
  const names = useCommitNames();
  const commits = useQuery(sameCodeQuery(series.id, branch)).data ?? [];
  const gapOf = (at: number) => points.findLastIndex(({ position }) => position < at);
  return groupBy(commits, ({ position }) => String(gapOf(position))).map((gap) => ({
    kind: "same code",
    position: gap[0].position,
    label: "=",
    details: [
      `Same code, so not launched: ${counted(gap.length, "commit")}`,
      ...gap.slice(0, MOST_NAMED).map(({ commit, subject }) => names.describe(commit, subject, 60)),
    ],
  }));
}
