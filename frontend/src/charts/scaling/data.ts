import type { ScalingPoint, Series } from "../../api/types";
import { compareNaturally } from "../../format/text";
import { groupBy } from "../../groupBy";

export interface Curve {
  variant: string;
  name: string;
  /** Counts the other machines and configs on the chart, from 1. */
  place?: number;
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
      if (!hasSeveralPlacements(points)) return [curve(variant, variant, points)];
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

function hasSeveralPlacements(points: ScalingPoint[]): boolean {
  return groupBy(points, (point) => point.series.ranks).some((alike) =>
    alike.some((point) => point.series.nodes !== alike[0].series.nodes),
  );
}

export type Scaling = "strong" | "weak";

export function scalingOf({ params }: Series): Scaling {
  const isStrong = params.scaling === "strong" || "class" in params || "graph" in params;
  return isStrong ? "strong" : "weak";
}

/** What perfect scaling from `first` would give. A rate is that of all ranks together. */
export function idealAt(ranks: number, first: ScalingPoint, scaling: Scaling): number {
  const growth = ranks / first.series.ranks;
  if (first.series.better === "higher") return first.value * growth;
  return scaling === "strong" ? first.value / growth : first.value;
}

type Baseline = (point: ScalingPoint, side: "before" | "after", curve: Curve) => number | undefined;

/** Each point's speed relative to its baseline. Those without one are left out. */
function relativeTo(baseline: Baseline, curves: Curve[]): Curve[] {
  const along = (curve: Curve, side: "before" | "after") =>
    curve[side].flatMap((point) => {
      const measure = baseline(point, side, curve);
      if (!measure || !point.low) return [];
      const speed = (value: number) =>
        point.series.better === "higher" ? value / measure : measure / value;
      const ends = [speed(point.low), speed(point.high)];
      return [
        { ...point, value: speed(point.value), low: Math.min(...ends), high: Math.max(...ends) },
      ];
    });
  return curves.map((curve) => ({
    ...curve,
    before: along(curve, "before"),
    after: along(curve, "after"),
  }));
}

export const efficiencyOf = (curves: Curve[], scaling: Scaling) =>
  relativeTo(
    (point, side, curve) => idealAt(point.series.ranks, curve[side][0] ?? point, scaling),
    curves,
  );

export const speedOver = (reference: Curve, curves: Curve[]) =>
  relativeTo(
    (point, side) =>
      reference[side].find((other) => other.series.ranks === point.series.ranks)?.value,
    curves,
  );
