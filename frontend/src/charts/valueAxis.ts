import type { Measurement, Series } from "../api/types";
import { displayUnit, type DisplayUnit } from "../format/units";

export interface ValueAxis {
  title: string;
  unit: DisplayUnit;
  logarithmic: boolean;
  /** For a log axis, where Plotly would label 0.2 and 20 alike, as "2". */
  ticks: number[];
}

// Above this ratio, the smaller curves look flat on a linear axis.
const WIDEST_LINEAR_RATIO = 25;

export function valueAxis(
  { unit: stored, better }: Pick<Series, "unit" | "better">,
  values: number[],
  widestLinearRatio = WIDEST_LINEAR_RATIO,
): ValueAxis {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const logarithmic = least > 0 && most / least > widestLinearRatio;
  const unit = displayUnit(logarithmic ? Math.sqrt(least * most) : most, stored);
  const title = [unit.name, logarithmic && "log scale", `${better} is better`];
  const ticks = logarithmic ? logTicks(least / unit.size, most / unit.size) : [];
  return { title: title.filter(Boolean).join(" · "), unit, logarithmic, ticks };
}

/** The axis' ends for these points. Plotly's own range would also cover those out of view. */
export function rangeAround(points: Measurement[], { unit, logarithmic }: ValueAxis): number[] {
  const place = (value: number) =>
    logarithmic ? Math.log10(value / unit.size) : value / unit.size;
  const least = place(
    points.reduce((low, point) => Math.min(low, point.low || point.value), Infinity),
  );
  const most = place(points.reduce((high, point) => Math.max(high, point.high), 0));
  const margin = 0.08 * (most - least || Math.abs(most) || 1);
  return [least - margin, most + margin];
}

function logTicks(least: number, most: number): number[] {
  const first = Math.floor(Math.log10(least));
  const decades = Math.ceil(Math.log10(most)) - first + 1;
  const digits = decades > 5 ? [1] : most / least < 10 ? [1, 1.5, 2, 3, 4, 5, 6, 8] : [1, 2, 5];
  return Array.from({ length: decades }, (_, step) => first + step).flatMap((exponent) =>
    digits.map((digit) => Number(`${digit}e${exponent}`)),
  );
}
