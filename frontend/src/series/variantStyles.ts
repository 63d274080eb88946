import type { Series } from "../api/types";
import { groupBy } from "../groupBy";

// Okabe and Ito's colour-blind-safe palette, with grey for its black and without its yellow,
// so that each colour shows on both backgrounds.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#808080"];

// Eight symbols and seven colours share no factor: 56 variants pass before a pair repeats.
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

/** Deals styles in the order in which the project first saw its variants, which never changes. */
export function variantStyles(oldestFirst: Series[]): StyleOf {
  const variants = groupBy(oldestFirst, (series) => series.variant).map(([first]) => first.variant);
  return (variant) => {
    const turn = variants.includes(variant) ? variants.indexOf(variant) : variants.length;
    return {
      colour: COLOURS[turn % COLOURS.length] as string,
      symbol: SYMBOLS[turn % SYMBOLS.length] as MarkerSymbol,
    };
  };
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
