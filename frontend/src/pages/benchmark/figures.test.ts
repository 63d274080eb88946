import { expect, test } from "vitest";
import type { Series } from "../../api/types";
import { variantStyles } from "../../series/variantStyles";
import { aMeasurement, aSeries } from "../../testing/examples";
import {
  addedByUpcxx,
  bySize,
  byVariant,
  eagerBesideDeferred,
  inReadingOrder,
  keyToMarks,
  messageSizes,
  stacked,
} from "./figures";

const styleOf = variantStyles([]);
const result = (series: Partial<Series>, value = 1, message_sizes = {}) => ({
  series: aSeries(series),
  ...aMeasurement(value),
  ...{ message_sizes, control: false, phases: {}, levels: {}, gasnet_variant: null },
});

test("the natural variants are in the order of their optimisations", () => {
  const names = [
    "upcxx/bulk",
    "upcxx/natural",
    "upcxx/natural-shm",
    "upcxx/natural-local",
    "upcxx/natural-sync",
  ];

  const ordered = inReadingOrder(names.toReversed().map((variant) => result({ variant })));

  expect(ordered.map(({ series }) => series.variant)).toEqual(names);
});

test("only variants that ran both ways are paired", () => {
  const names = ["upcxx/rma-defer", "upcxx/rma-eager", "upcxx/atomics-defer", "upcxx/raw"];

  const bars = eagerBesideDeferred(
    names.map((variant, n) => result({ variant }, n)),
    aSeries({}),
    styleOf,
  );

  expect(bars).toMatchObject({
    categories: ["upcxx/rma-…"],
    sets: [{ values: [1] }, { values: [0] }],
  });
});

test("sizes join into a curve only where all other params agree", () => {
  const params = [
    { bytes: 8, window: 1 },
    { bytes: 64, window: 1 },
    { bytes: 8, window: 2 },
  ];

  const figures = bySize(params.map((each) => result({ params: each })));

  expect(figures.map(({ curves }) => curves[0]?.points.length)).toEqual([2]);
});

test("a histogram's bins hold shares of the messages", () => {
  const bars = messageSizes([result({}, 1, { 8: 1, 16: 2, 2048: 1 })]);

  expect(bars.sets).toMatchObject([
    { name: "up to 16 B", values: [75] },
    { name: "up to 4 KiB", values: [25] },
  ]);
});

test("UPC++ adds the difference from GASNet, for operations of one size that both have", () => {
  const on = (variant: string, metric: string, bytes: number, value: number) => ({
    ...result({ variant, metric, params: { bytes } }, value),
    gasnet_variant: variant.startsWith("upcxx/") ? "gasnet/rma" : null,
  });
  const all = [
    ...[on("upcxx/defer", "put_latency", 8, 120), on("gasnet/rma", "put_latency", 8, 20)],
    ...[on("upcxx/defer", "get_latency", 8, 5), on("gasnet/rma", "get_latency", 8, 9)],
    ...[on("upcxx/defer", "put_latency", 64, 1), on("gasnet/rma", "put_latency", 64, 1)],
    on("upcxx/defer", "rpc_latency", 8, 500),
  ];

  const [chart, ...others] = addedByUpcxx(all, all, aSeries({ params: { bytes: 8 } }), styleOf);

  expect([chart?.categories, others]).toEqual([["get", "put"], []]);
  expect(chart?.sets.map((set) => set.values)).toEqual([
    [9, 20],
    [-4, 100],
  ]);
});

test("an imported table's size makes a figure by size too", () => {
  const [figure] = bySize([8, 64].map((size) => result({ params: { size } })));

  expect(figure).toMatchObject({ title: "rma put_latency, by size", param: "size" });
  expect(figure?.curves[0]?.points.map(({ size }) => size)).toEqual([8, 64]);
});

test("a bar and its phases are marked alike where they had no cores of their own", () => {
  const results = [{}, { oversubscribed: true }, { disturbed_launches: 1 }].map((flaw, index) => ({
    ...result({ variant: `v${index}` }),
    phases: { sync: 1 },
    ...flaw,
  }));

  for (const bars of [byVariant(results, aSeries(), styleOf), stacked(results, "phases")]) {
    expect(bars.categories).toEqual(["v0", "v1*", "v2†"]);
    expect(keyToMarks(bars)).toMatch(/star.*dagger/);
  }
  expect(keyToMarks(stacked(results.slice(0, 1), "phases"))).toBe("");
});
