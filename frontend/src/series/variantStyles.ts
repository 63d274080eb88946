import type { Series } from "../api/types";
import { groupBy } from "../groupBy";

// Okabe and Ito's colour-blind-safe palette, with grey for its black and without its yellow,
// so that each colour shows on both backgrounds.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#808080"];

const SYMBOLS = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "cross",
  "triangle-down",
  "x",
  "hourglass",
] as const;

export type MarkerSymbol = (typeof SYMBOLS)[number];

export interface VariantStyle {
  colour: string;
  symbol: MarkerSymbol;
  dotted?: boolean;
}

export type StyleOf = (variant: string) => VariantStyle;

/**
 * Assigns styles in the order in which the project first saw its variants, so that a new one changes
 * no existing style. Variants of one benchmark share a chart, so they get different colours.
 */
export function variantStyles(oldestFirst: Series[]): StyleOf {
  const styles = new Map<string, VariantStyle>();
  const stylesByBenchmark = new Map<string, VariantStyle[]>();
  for (const own of groupBy(oldestFirst, (series) => series.variant)) {
    const benchmarks = [...new Set(own.map((series) => series.benchmark))];
    const neighbours = benchmarks.flatMap((benchmark) => stylesByBenchmark.get(benchmark) ?? []);
    const style = mostDistinct(neighbours);
    styles.set(own[0].variant, style);
    for (const benchmark of benchmarks)
      stylesByBenchmark.set(benchmark, [...(stylesByBenchmark.get(benchmark) ?? []), style]);
  }
  return (variant) => styles.get(variant) ?? mostDistinct([...styles.values()]);
}

function mostDistinct(others: VariantStyle[]): VariantStyle {
  const colour = rarest(
    COLOURS,
    others.map((other) => other.colour),
  );
  const taken = new Set(
    others.filter((other) => other.colour === colour).map((other) => other.symbol),
  );
  const free = SYMBOLS.filter((symbol) => !taken.has(symbol));
  return {
    colour,
    symbol: rarest(
      free.length > 0 ? free : SYMBOLS,
      others.map((other) => other.symbol),
    ),
  };
}

function rarest<Value>(choices: readonly Value[], used: Value[]): Value {
  const counts = choices.map((choice) => used.filter((value) => value === choice).length);
  return choices[counts.indexOf(Math.min(...counts))] as Value;
}

/** For the same variant's second or later line in one chart. It keeps its colour. */
export function alternative(style: VariantStyle, turn: number): VariantStyle {
  const symbol = SYMBOLS[(SYMBOLS.indexOf(style.symbol) + turn) % SYMBOLS.length] as MarkerSymbol;
  return { ...style, symbol, dotted: turn > 0 };
}

/** Phases and levels run from dark to light, so that none is taken for a variant. */
export function colourOfPart(index: number, parts: number): string {
  const along = index / Math.max(parts - 1, 1);
  return `hsl(${Math.round(265 - 215 * along)}, 50%, ${Math.round(42 + 28 * along)}%)`;
}
