import type { FamilyIndex, MachineIndexes } from "../../api/types";
import type { CommitNames } from "../../format/commitNames";

// An index closer to 1 than this is usually noise, and is shown without colour.
const QUIET = 0.02;

export const newestOf = ({ values }: FamilyIndex) =>
  values.findLast((value) => value !== null) ?? 1;

export function toneOf(index: number): "better" | "worse" | "muted" {
  if (Math.abs(index - 1) < QUIET) return "muted";
  return index > 1 ? "better" : "worse";
}

export const slowestFirst = (families: FamilyIndex[]) =>
  families.toSorted((a, b) => newestOf(a) - newestOf(b));

/** Names the commit too where the release itself was not measured. */
export function describeBase({ release, base }: MachineIndexes, names: CommitNames): string {
  if (release === null) return names.show(base);
  return names.hashOf(release) === base ? release : `${release} (as of ${names.show(base)})`;
}
