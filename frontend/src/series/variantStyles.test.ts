import { expect, test } from "vitest";
import { aSeries } from "../testing/examples";
import { dashesOf, symbolOf, variantStyles, withStyles } from "./variantStyles";

const variants = Array.from({ length: 90 }, (_, index) => `variant-${99 - index}`);
const series = variants.map((variant) => aSeries({ variant }));

test("all lines of a chart differ without their colour, a variant's second line too", () => {
  const lines = withStyles([...series, ...series], variantStyles(series));
  const looks = lines.map(({ style }) => `${symbolOf(style)} ${dashesOf(style)}`);
  expect(new Set(looks).size).toBe(180);
});

test("a variant keeps its style when others arrive", () => {
  const early = variants.slice(0, 5);
  expect(early.map(variantStyles(series))).toEqual(early.map(variantStyles(series.slice(0, 5))));
});

test("the variants of one benchmark differ in colour, whatever came between them", () => {
  const own = variants.filter((_, index) => index % 7 === 0).slice(0, 7);
  const spread = variants.map((variant) =>
    aSeries({ variant, benchmark: own.includes(variant) ? "shared" : variant }),
  );

  expect(new Set(own.map(variantStyles(spread)).map((style) => style.colour)).size).toBe(7);
});
