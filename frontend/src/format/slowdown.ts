import { formatChange, formatNumber } from "./units";

type Maybe = number | null | undefined;

/** 0.12 means that the same work takes 12% longer. */
export function formatSlowdown(slowdown: Maybe): string {
  if (typeof slowdown !== "number") return "–";
  if (slowdown === 0) return "the same";
  return `${formatChange(1, 1 + slowdown).slice(1)} ${slowdown > 0 ? "slower" : "faster"}`;
}

export const formatInterval = ({ low, high }: { low?: Maybe; high?: Maybe }) =>
  typeof low !== "number" || typeof high !== "number"
    ? "–"
    : `${formatChange(1, 1 + low)} to ${formatChange(1, 1 + high)}`;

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
