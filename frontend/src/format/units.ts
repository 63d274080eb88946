/** A unit for display: a stored value divided by `size` is the number to show beside `name`. */
export interface DisplayUnit {
  name: string;
  size: number;
}

const ladder = (smallest: number, names: string[]): DisplayUnit[] =>
  names.map((name, step) => ({ name, size: smallest * 1000 ** step }));

const LADDERS = [
  ladder(1, ["ns", "µs", "ms", "s"]),
  ladder(1, ["B", "kB", "MB", "GB", "TB", "PB"]),
  ladder(1, ["B/s", "kB/s", "MB/s", "GB/s", "TB/s", "PB/s"]),
  ladder(1, ["DOF/s", "kDOF/s", "MDOF/s", "GDOF/s", "TDOF/s"]),
  ladder(1, ["UP/s", "kUP/s", "MUP/s", "GUP/s"]),
  ladder(1, ["Mflop/s", "Gflop/s", "Tflop/s", "Pflop/s"]),
];
const SPELLINGS = new Map([["us", "µs"]]);

const threeDigits = new Intl.NumberFormat("en-US", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});
const wholeNumber = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** The largest unit in which `value` reads as 1 or more. An unknown unit stays as it is. */
export function displayUnit(value: number, unit: string): DisplayUnit {
  const name = SPELLINGS.get(unit) ?? unit;
  for (const rungs of LADDERS) {
    const stored = rungs.find((rung) => rung.name === name);
    if (!stored || value === 0) continue;
    // Rounded first, so that 999.7 ns reads "1.00 µs" and not "1,000 ns".
    const rounded = Number((value * stored.size).toPrecision(3));
    const best = rungs.findLast((rung, step) => step === 0 || rung.size <= rounded) ?? stored;
    return { name: best.name, size: best.size / stored.size };
  }
  return { name, size: 1 };
}

export function formatNumber(value: number): string {
  if (value === 0) return "0";
  if (value < 1e-4 || value >= 1e9) return value.toExponential(2);
  return (value < 1000 ? threeDigits : wholeNumber).format(value);
}

/** For a round number, which needs no trailing zeros. */
export const formatTick = (value: number) =>
  value < 1e-4 || value >= 1e9
    ? value.toExponential()
    : value.toLocaleString("en-US", { maximumFractionDigits: 4 });

export function formatValue(value: number, unit: string): string {
  const { name, size } = displayUnit(value, unit);
  return `${formatNumber(value / size)} ${name}`.trimEnd();
}

/** How far the value moved, with its sign. Whether that is good depends on the series. */
export function formatChange(before: number, after: number): string {
  if (before === after) return "0%";
  if (before === 0) return "from 0";
  const percent = (100 * Math.abs(after - before)) / before;
  const digits = percent < 9.95 ? percent.toFixed(1) : wholeNumber.format(percent);
  return `${after > before ? "+" : "−"}${digits}%`;
}

/** Without a sign, and from twofold on as a factor, as an alert's sentence has it. */
export function formatChangeSize(before: number, after: number): string {
  const factor = Math.max(before / after, after / before);
  if (!(factor >= 2 && Number.isFinite(factor)))
    return formatChange(before, after).replace(/^[+−]/, "");
  return `${formatTick(Number(factor.toPrecision(2)))}×`;
}

/** Message sizes are powers of two, so they read best in those. */
export function formatBytes(bytes: number): string {
  const step = Math.min(Math.max(Math.floor(Math.log2(bytes) / 10), 0), 3);
  return `${formatTick(bytes / 1024 ** step)} ${["B", "KiB", "MiB", "GiB"][step]}`;
}
