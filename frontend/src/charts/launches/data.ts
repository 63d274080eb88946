import type { Launch } from "../../api/types";
import { groupBy, type Group } from "../../groupBy";

export const hasFailed = (launch: Launch) => launch.status !== "ok";

export const byCommit = (launches: Launch[]): Group<Launch>[] =>
  groupBy(launches, (launch) => launch.commit);

/** In rising order. Of too many, evenly spaced quantiles, which keep the extremes and the shares. */
export function thinned(samples: number[], most: number): number[] {
  const sorted = samples.toSorted((a, b) => a - b);
  if (sorted.length <= most) return sorted;
  const step = (sorted.length - 1) / (most - 1);
  return Array.from({ length: most }, (_, index) => sorted[Math.round(index * step)] as number);
}

/** Each launch has a column of its own, and an empty one lies between two commits. */
export function inColumns(launches: Launch[]) {
  return byCommit(launches)
    .flatMap((own, gaps) => own.map((launch, index) => ({ launch, number: index + 1, gaps })))
    .map(({ gaps, ...column }, index) => ({ ...column, x: index + gaps }));
}
