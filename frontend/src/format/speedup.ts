import { formatNumber } from "./units";

type Maybe = number | null | undefined;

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

export const LAPSES = { wrong: "wrong answers", failed: "failures", unreported: "not reported" };
