import type { Series } from "../../api/types";
import {
  countsOf,
  describeCount,
  efficiencyOf,
  pointAt,
  scalingOf,
  sharedBaseline,
  speedOver,
  type Curve,
  type Scaling,
} from "../../charts/scaling/data";
import type { ScalingView } from "../../charts/scaling/draw";

/** The URL decides only where the series' own params do not. */
export const scalingIn = (urlParams: URLSearchParams, like: Series): Scaling =>
  scalingOf(like) ?? (urlParams.get("scaling") === "strong" ? "strong" : "weak");

export function baselineIn(urlParams: URLSearchParams, { curves, scale }: ScalingView): number {
  const requested = Number(urlParams.get("baseline"));
  return countsOf(curves, scale).includes(requested) ? requested : sharedBaseline(curves, scale);
}

/** The same metric under the other kind of scaling, with as many of the same params as possible. */
export function counterpartOf(like: Series, all: Series[]): Series | undefined {
  const fields = ["machine", "config", "benchmark", "metric"] as const;
  const sharedParams = ({ params }: Series) =>
    Object.entries(like.params).filter(([name, value]) => params[name] === value).length;
  return all
    .filter((series) => fields.every((field) => series[field] === like[field]))
    .filter((series) => ![undefined, scalingOf(like)].includes(scalingOf(series)))
    .sort((a, b) => sharedParams(b) - sharedParams(a))[0];
}

/** Along nodes, the smaller launches within one node would each be a curve of one point. */
export function withoutLonePoints(view: ScalingView): ScalingView {
  const curves = view.curves.filter((curve) => countsOf([curve], "nodes").length > 1);
  if (view.scale === "ranks" || [0, view.curves.length].includes(curves.length)) return view;
  return {
    ...view,
    curves,
    notes: ["Ranks per node that ran on only one node count are left out."],
  };
}

/** The curve that `show` names. Along the other scale it has another name, and the same variant. */
export function referenceIn(urlParams: URLSearchParams, references: Curve[]): Curve | undefined {
  const show = urlParams.get("show") ?? "";
  const withoutDensity = (name: string) => name.replace(/, [\d.]+ per node/, "");
  return (
    references.find(({ name }) => show === `over ${name}`) ??
    references.findLast(({ name }) => withoutDensity(show) === `over ${withoutDensity(name)}`)
  );
}

/** `references` are the curves that `show` can name. */
export function shownAs(
  view: ScalingView,
  references: Curve[],
  urlParams: URLSearchParams,
): ScalingView {
  const { like, curves, scale, notes = [] } = view;
  const [show, scaling] = [urlParams.get("show"), scalingIn(urlParams, like)];
  const asRatio = (unit: string, ratios: Curve[], ...more: string[]): ScalingView => ({
    ...view,
    curves: ratios,
    like: { ...like, unit, better: "higher" },
    isRatio: true,
    notes: [...more, ...notes],
  });
  const reference = referenceIn(urlParams, references);
  if (reference) return asRatio(`× ${reference.name}`, speedOver(reference, curves, scale));
  if (show !== "efficiency") return show === "ideal" ? { ...view, ideal: scaling } : view;

  const baseline = baselineIn(urlParams, view);
  const from = describeCount(baseline, scale);
  const lacking = curves.filter(({ before, after }) =>
    [before, after].some((line) => line.length > 0 && !pointAt(line, scale, baseline)),
  );
  return asRatio(
    `× ideal ${scaling} scaling from ${from}`,
    efficiencyOf(curves, scaling, scale, baseline),
    `Each line’s baseline is its own value at ${from}.`,
    ...lacking.map(({ name }) => `A line of ${name} has no value there, and is left out.`),
  );
}
