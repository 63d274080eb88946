import type { ScalingPoint, Series } from "../../api/types";
import { compareNaturally, counted } from "../../format/text";
import { groupBy } from "../../groupBy";

/** What the x axis counts. */
export type Scale = "ranks" | "nodes";

export interface Curve {
  variant: string;
  name: string;
  /** Counts the other machines and configs on the chart, from 1. */
  place?: number;
  /** At the commit, by rising scale. */
  after: ScalingPoint[];
  /** At the base commit, if there is one. */
  before: ScalingPoint[];
}

const variantOf = (point: ScalingPoint) => point.series.variant;
const ranksPerNode = ({ series }: ScalingPoint) => series.ranks / series.nodes;

export const describeCount = (count: number, scale: Scale) =>
  counted(count, scale === "ranks" ? "rank" : "node");

/**
 * A curve for each variant. It splits by ranks per node along nodes, and along ranks if one rank
 * count ran on different node counts.
 */
export function curvesOf(
  after: ScalingPoint[],
  before: ScalingPoint[],
  scale: Scale = "ranks",
): Curve[] {
  const isBefore = new Set(before);
  const curve = (variant: string, name: string, points: ScalingPoint[]): Curve => ({
    variant,
    name,
    after: points.filter((point) => !isBefore.has(point)),
    before: points.filter((point) => isBefore.has(point)),
  });
  const rising = [...after, ...before].sort((a, b) => a.series[scale] - b.series[scale]);
  return groupBy(rising, variantOf)
    .flatMap((points) => {
      const variant = variantOf(points[0]);
      if (scale === "ranks" && !hasSeveralPlacements(points))
        return [curve(variant, variant, points)];
      return groupBy(points, ranksPerNode).map((placed) => {
        const density = Number(ranksPerNode(placed[0]).toFixed(2));
        return curve(variant, `${variant}, ${density} per node`, placed);
      });
    })
    .sort((a, b) => compareNaturally(a.name, b.name));
}

export const pointsOf = (curves: Curve[]) =>
  curves.flatMap((curve) => [...curve.before, ...curve.after]);

export function countsOf(curves: Curve[], scale: Scale): number[] {
  return [...new Set(pointsOf(curves).map((point) => point.series[scale]))].sort((a, b) => a - b);
}

export const pointAt = (points: ScalingPoint[], scale: Scale, count: number) =>
  points.find((point) => point.series[scale] === count);

function hasSeveralPlacements(points: ScalingPoint[]): boolean {
  return groupBy(points, (point) => point.series.ranks).some((alike) =>
    alike.some((point) => point.series.nodes !== alike[0].series.nodes),
  );
}

export type Scaling = "strong" | "weak";

/** Undefined where the params do not say, as for most imported results. */
export function scalingOf({ params }: Series): Scaling | undefined {
  if (params.scaling === "strong" || params.scaling === "weak") return params.scaling;
  return "class" in params || "graph" in params ? "strong" : undefined;
}

/** What perfect scaling gives at `growth` times the ranks. A rate is that of all ranks together. */
export function idealAt(growth: number, start: ScalingPoint, scaling: Scaling): number {
  if (start.series.better === "higher") return start.value * growth;
  return scaling === "strong" ? start.value / growth : start.value;
}

/** The smallest count among those at which the most lines have a value. */
export function sharedBaseline(curves: Curve[], scale: Scale): number {
  const lines = curves
    .flatMap(({ before, after }) => [before, after])
    .filter((line) => line.length > 1);
  const sharing = (count: number) => lines.filter((line) => pointAt(line, scale, count)).length;
  return countsOf(curves, scale).toSorted((a, b) => sharing(b) - sharing(a))[0] ?? 1;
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

/** Every line against its own value at the count `baseline`. */
export const efficiencyOf = (curves: Curve[], scaling: Scaling, scale: Scale, baseline: number) =>
  relativeTo((point, side, curve) => {
    const start = pointAt(curve[side], scale, baseline);
    return start && idealAt(point.series.ranks / start.series.ranks, start, scaling);
  }, curves);

export const speedOver = (reference: Curve, curves: Curve[], scale: Scale) =>
  relativeTo((point, side) => pointAt(reference[side], scale, point.series[scale])?.value, curves);
