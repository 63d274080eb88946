import fc from "fast-check";
import { expect, test } from "vitest";
import { aSeries } from "../testing/examples";
import { paramsAfterPick, cascade } from "./cascade";
import { queryParamsOf, HISTORY_FACETS, sameMeasurement } from "./facets";

const names = fc.constantFrom("a", "b", "c&d=e");
const anySeries = fc
  .record({
    machine: names,
    benchmark: names,
    variant: names,
    unit: fc.constantFrom("s", ""),
    params: fc.dictionary(names, fc.nat(2), { maxKeys: 2 }),
    ranks: fc.constantFrom(2, 16),
    nodes: fc.constantFrom(1, 2),
  })
  .map(aSeries);
const anyProject = fc.array(anySeries, { minLength: 1, maxLength: 30 });

const pick = (all: ReturnType<typeof aSeries>[], urlParams: string | URLSearchParams) =>
  cascade(all, HISTORY_FACETS, new URLSearchParams(urlParams));

test("from any URL, every option is honoured and leads to series that share an axis", () => {
  fc.assert(
    fc.property(anyProject, anySeries, (all, stranger) => {
      const urlParams = queryParamsOf(stranger, HISTORY_FACETS);
      for (const { facet, options } of pick(all, urlParams).choices) {
        for (const { value } of options) {
          const next = paramsAfterPick(all, HISTORY_FACETS, urlParams, facet.name, [value]);
          const { series, choices } = pick(all, next);
          expect(new Set(series.map(facet.valueOf))).toEqual(new Set([value]));
          expect(series.every((a) => series.every((b) => sameMeasurement(a, b)))).toBe(true);
          expect(choices.flatMap((choice) => choice.unmatched)).toEqual([]);
        }
      }
    }),
  );
});

test("every series has a URL that picks it", () => {
  fc.assert(
    fc.property(anyProject, anySeries, (others, wanted) => {
      expect(pick([...others, wanted], queryParamsOf(wanted, HISTORY_FACETS)).series).toContain(
        wanted,
      );
    }),
  );
});

test("the defaults are the smallest params, every variant and the most ranks", () => {
  const all = [1024, 64].flatMap((bytes) =>
    [16, 2].flatMap((ranks) =>
      ["a", "b"].map((variant) => aSeries({ params: { bytes }, ranks, variant })),
    ),
  );
  expect(pick(all, "").series).toMatchObject([
    { params: { bytes: 64 }, ranks: 16, variant: "a" },
    { params: { bytes: 64 }, ranks: 16, variant: "b" },
  ]);
});

test("left open, the machine is one that has the benchmark", () => {
  const all = [aSeries({ machine: "a" }), aSeries({ machine: "b", benchmark: "ft" })];
  expect(pick(all, "benchmark=ft").series).toMatchObject([{ machine: "b" }]);
});

test("a wish that no series meets is reported", () => {
  expect(pick([aSeries()], "machine=gone").choices[0]).toMatchObject({
    picked: ["cluster"],
    unmatched: ["gone"],
  });
});

test("the order of params' keys does not matter", () => {
  const [one, other] = [
    { a: 1, b: { x: 1, y: 2 } },
    { b: { y: 2, x: 1 }, a: 1 },
  ];
  expect(sameMeasurement(aSeries({ params: one }), aSeries({ params: other }))).toBe(true);
});

test("left open, the metric is the one that most variants share", () => {
  const all = [
    aSeries({ metric: "atomics", variant: "a" }),
    ...["a", "b"].map((variant) => aSeries({ metric: "put", variant })),
  ];

  expect(pick(all, "").series.map((series) => series.metric)).toEqual(["put", "put"]);
});
