import unitTable from "../../../runners/pgaswatch/system/text/units.json";

/** A unit for display: a stored value divided by `size` is the number to show beside `name`. */
export interface DisplayUnit {
  name: string;
  size: number;
}

/** Each unit of a scale is 1,000 times the one before. */
const SCALES: DisplayUnit[][] = unitTable.scales.map(({ units }) =>
  units.map((name, step) => ({ name, size: 1000 ** step })),
);
const SPELLINGS = new Map(Object.entries(unitTable.spellings));

// As in the API's sentences.
const LARGE_NUMBERS = ["million", "billion", "trillion"].map((name, step) => ({
  name,
  size: 1e6 * 1000 ** step,
}));

const threeDigits = new Intl.NumberFormat("en-US", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});
const wholeNumber = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** The largest unit in which `value` reads as 1 or more. An unknown one has no prefixes. */
export function displayUnit(value: number, unit: string): DisplayUnit {
  const name = SPELLINGS.get(unit) ?? unit;
  for (const scale of SCALES) {
    const stored = scale.find((candidate) => candidate.name === name);
    if (!stored || value === 0) continue;
    // Rounded first, so that 999.7 ns reads "1.00 µs" and not "1,000 ns".
    const rounded = Number((value * stored.size).toPrecision(3));
    const best =
      scale.findLast((candidate, step) => step === 0 || candidate.size <= rounded) ?? stored;
    return { name: best.name, size: best.size / stored.size };
  }
  // A count is exact, so it keeps its digits.
  const rounded = name === "instructions" ? 0 : Number(value.toPrecision(3));
  const large = LARGE_NUMBERS.find(({ size }) => size <= rounded && rounded < 1000 * size);
  return large ? { name: `${large.name} ${name}`.trimEnd(), size: large.size } : { name, size: 1 };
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

/** Memory or a size, which is no speed. */
export const isBytes = (unit: string) => /^([kMGTP]i?|Ki)?B$/.test(SPELLINGS.get(unit) ?? unit);

export function formatValue(value: number, unit: string): string {
  if (value < 0) return `−${formatValue(-value, unit)}`;
  const { name, size } = displayUnit(value, unit);
  return `${formatNumber(value / size)} ${name}`.trimEnd();
}

/** Message sizes are powers of two, so they read best in those. */
export function formatBytes(bytes: number): string {
  const step = Math.min(Math.max(Math.floor(Math.log2(bytes) / 10), 0), 3);
  return `${formatTick(bytes / 1024 ** step)} ${["B", "KiB", "MiB", "GiB"][step]}`;
}
