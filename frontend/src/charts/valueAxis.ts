import type { Series } from "../api/types";
import { displayUnit, type DisplayUnit } from "../format/units";

export interface ValueAxis {
  title: string;
  unit: DisplayUnit;
  logarithmic: boolean;
}

// Past this ratio a linear axis presses the smaller curves flat against zero.
const WIDEST_LINEAR_RATIO = 25;

export function valueAxis({ unit: stored, better }: Series, values: number[]): ValueAxis {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const logarithmic = least > 0 && most / least > WIDEST_LINEAR_RATIO;
  const unit = displayUnit(logarithmic ? Math.sqrt(least * most) : most, stored);
  const title = [unit.name, logarithmic && "log scale", `${better} is better`];
  return { title: title.filter(Boolean).join(" · "), unit, logarithmic };
}
