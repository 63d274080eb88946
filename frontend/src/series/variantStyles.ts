import type { Series } from "../api/types";
import { groupBy } from "../groupBy";

// Okabe and Ito's colour-blind-safe palette, with grey for its black and without its yellow,
// so that each colour shows on both backgrounds.
export const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#808080",
];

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
  /** Picks a symbol and a dash pattern. No two numbers look alike, even without colour. */
  shape: number;
}

export const symbolOf = ({ shape }: VariantStyle) =>
  SYMBOLS[shape % SYMBOLS.length] as MarkerSymbol;

export const shapeOf = (symbol: number, dashes: number) =>
  (symbol % SYMBOLS.length) + SYMBOLS.length * dashes;

/** In pixels. Once the symbols run out, lines are dotted, and then have ever more dots to a dash. */
export function dashesOf({ shape }: VariantStyle): number[] {
  const round = Math.floor(shape / SYMBOLS.length);
  if (round < 2) return round === 0 ? [] : [2, 3];
  return [9, 3, ...Array.from({ length: round - 1 }, () => [2, 3]).flat()];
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
  const uses = COLOURS.map((colour) => others.filter((other) => other.colour === colour).length);
  return {
    colour: COLOURS[uses.indexOf(Math.min(...uses))] as string,
    shape: firstFreeShape(others, 0, 1),
  };
}

function firstFreeShape(others: VariantStyle[], start: number, step: number): number {
  const taken = new Set(others.map((other) => other.shape));
  let shape = start;
  while (taken.has(shape)) shape += step;
  return shape;
}

/** Styles one chart's lines. A variant's later line keeps its colour and symbol, with other dashes. */
export function withStyles<Line extends { variant: string }>(lines: Line[], styleOf: StyleOf) {
  const used: VariantStyle[] = [];
  return lines.map((line) => {
    const { colour, shape } = styleOf(line.variant);
    const style = { colour, shape: firstFreeShape(used, shape, SYMBOLS.length) };
    used.push(style);
    return { ...line, style };
  });
}

/** Phases and levels run from dark to light, so that none is taken for a variant. */
export function colourOfPart(index: number, parts: number): string {
  const along = index / Math.max(parts - 1, 1);
  return `hsl(${Math.round(265 - 215 * along)}, 50%, ${Math.round(42 + 28 * along)}%)`;
}
