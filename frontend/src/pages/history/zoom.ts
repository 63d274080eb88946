import type { CommitNames } from "../../format/commitNames";

/** The indices of the commits `from` and `to`. An end that is not named is the axis' own. */
export function rangeIn(
  urlParams: URLSearchParams,
  commits: string[],
  names: CommitNames,
): [number, number] | undefined {
  const [from, to] = ["from", "to"].map((end) => {
    const hash = names.find(urlParams.get(end) ?? "", commits);
    return hash === undefined ? undefined : commits.indexOf(hash);
  });
  if (from === undefined && to === undefined) return undefined;
  const ends = [from ?? 0, to ?? commits.length - 1];
  return [Math.min(...ends), Math.max(...ends)];
}

/** The first and last commit within a stretch of the axis, or the two around one that has none. */
export function endsWithin([left, right]: [number, number], commits: string[]) {
  const ends = [Math.ceil(left), Math.floor(right)].sort((a, b) => a - b);
  const [from, to] = ends.map((end) => commits[Math.min(Math.max(end, 0), commits.length - 1)]);
  return { from, to };
}
