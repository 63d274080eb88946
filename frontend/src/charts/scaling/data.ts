import type { ScalingPoint } from "../../api/types";
import { compareNaturally } from "../../format/text";
import { groupBy } from "../../groupBy";

export interface Curve {
  variant: string;
  name: string;
  /** At the commit, by rising rank count. */
  after: ScalingPoint[];
  /** At the base commit, if there is one. */
  before: ScalingPoint[];
}

const variantOf = (point: ScalingPoint) => point.series.variant;
const ranksPerNode = ({ series }: ScalingPoint) => series.ranks / series.nodes;

/** A curve for each variant, or several if it ran one rank count on different node counts. */
export function curvesOf(after: ScalingPoint[], before: ScalingPoint[]): Curve[] {
  const isBefore = new Set(before);
  const curve = (variant: string, name: string, points: ScalingPoint[]): Curve => ({
    variant,
    name,
    after: points.filter((point) => !isBefore.has(point)),
    before: points.filter((point) => isBefore.has(point)),
  });
  const byRanks = [...after, ...before].sort((a, b) => a.series.ranks - b.series.ranks);
  return groupBy(byRanks, variantOf)
    .flatMap((points) => {
      const variant = variantOf(points[0]);
      if (!hasRivalPlacements(points)) return [curve(variant, variant, points)];
      return groupBy(points, ranksPerNode).map((placed) => {
        const density = Number(ranksPerNode(placed[0]).toFixed(2));
        return curve(variant, `${variant}, ${density} per node`, placed);
      });
    })
    .sort((a, b) => compareNaturally(a.name, b.name));
}

export const pointsOf = (curves: Curve[]) =>
  curves.flatMap((curve) => [...curve.before, ...curve.after]);

export function rankCounts(curves: Curve[]): number[] {
  return [...new Set(pointsOf(curves).map((point) => point.series.ranks))].sort((a, b) => a - b);
}

function hasRivalPlacements(points: ScalingPoint[]): boolean {
  return groupBy(points, (point) => point.series.ranks).some((alike) =>
    alike.some((point) => point.series.nodes !== alike[0].series.nodes),
  );
}
