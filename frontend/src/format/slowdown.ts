import unitTable from "../../../runners/pgaswatch/system/text/units.json";
import type { Comparison } from "../api/types";
import { formatChangeSize, formatNumber } from "./units";

type Maybe = number | null | undefined;
type Compared = Pick<Comparison, "unit" | "better" | "base" | "head" | "slowdown" | "low" | "high">;

// A ratio beyond this comes from a value of 0, and says nothing.
const LARGEST_RATIO = 1e30;
const SPELLINGS = new Map(Object.entries(unitTable.spellings));
const TIMES = unitTable.scales.find((scale) => scale.unprefixed === "s")?.units ?? [];

const isTimeOrRate = (unit: string) =>
  TIMES.includes(SPELLINGS.get(unit) ?? unit) || /\/s(ec)?$/.test(unit);

/** Above 1 is worse. It comes from the two values that are shown beside it. */
export function costRatio({ base, head, better, slowdown }: Compared): number | undefined {
  if (typeof base !== "number" || typeof head !== "number")
    return typeof slowdown === "number" ? 1 + slowdown : undefined;
  if (base === head) return 1;
  return better === "lower" ? head / base : base / head;
}

/** How far the value itself moved, and a word for the direction. */
function inWords(ratio: number, { unit, better }: Compared): [amount: string, word: string] {
  const amount = better === "lower" ? formatChangeSize(1, ratio) : formatChangeSize(ratio, 1);
  if (amount === "0%" || amount === "0.0%") return ["the same", ""];
  if (isTimeOrRate(unit)) return [amount, ratio > 1 ? "slower" : "faster"];
  if (unit === "instructions") return [amount, ratio > 1 ? "costlier" : "cheaper"];
  return [amount, ratio > 1 ? "worse" : "better"];
}

/** Such as "12% slower" or "fell to 0", by the rules of the runner's experiments/wording.py. */
export function formatDifference(compared: Compared): string {
  const ratio = costRatio(compared);
  if (ratio === undefined) return "–";
  if (compared.base === 0 && compared.head) return "rose from 0";
  if (compared.head === 0 && compared.base) return "fell to 0";
  return inWords(ratio, compared).join(" ").trim();
}

/** Such as "9.0% to 14% slower". Undefined if there is no interval. */
export function formatInterval(compared: Compared): string | undefined {
  const ratio = costRatio(compared);
  if (ratio === undefined || typeof compared.low !== "number" || typeof compared.high !== "number")
    return undefined;
  // A re-run's interval is of the Hodges-Lehmann estimate, and can miss the medians' ratio.
  const [low, high] = [Math.min(1 + compared.low, ratio), Math.max(1 + compared.high, ratio)];
  if (low < 1 / LARGEST_RATIO || high > LARGEST_RATIO) return undefined;
  const [near, nearWord] = inWords(high < 1 ? high : low, compared);
  const [far, farWord] = inWords(high < 1 ? low : high, compared);
  return [near, nearWord !== farWord && nearWord, "to", far, farWord].filter(Boolean).join(" ");
}

export function formatDifferenceWithInterval(compared: Compared): string {
  const interval = formatInterval(compared);
  return formatDifference(compared) + (interval ? ` (${interval})` : "");
}

export function formatSpeedup({
  speedup,
  low,
  high,
}: {
  speedup: number;
  low: Maybe;
  high: Maybe;
}) {
  const interval =
    typeof low !== "number" || typeof high !== "number"
      ? ""
      : ` (${formatNumber(low)} to ${formatNumber(high)})`;
  return `${formatNumber(speedup)}×${interval}`;
}
