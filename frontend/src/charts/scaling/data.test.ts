import { expect, test } from "vitest";
import { aSeries, aScalingPoint } from "../../testing/examples";
import { efficiencyOf, countsOf, curvesOf, sharedBaseline } from "./data";

test("a curve runs by rising ranks, and keeps a variant that only the base has", () => {
  const two = aScalingPoint({ variant: "b", ranks: 2 });
  const sixteen = aScalingPoint({ variant: "b", ranks: 16 });
  const gone = aScalingPoint({ variant: "a", ranks: 4 });
  const curves = curvesOf([sixteen, two], [gone]);
  expect(curves).toMatchObject([
    { name: "a", after: [], before: [gone] },
    { name: "b", after: [two, sixteen], before: [] },
  ]);
  expect(countsOf(curves, "ranks")).toEqual([2, 4, 16]);
});

test("a variant splits only when one rank count ran on different node counts", () => {
  const at = (ranks: number, nodes: number) => aScalingPoint({ variant: "v", ranks, nodes });
  const names = (...points: ReturnType<typeof at>[]) => curvesOf(points, []).map((c) => c.name);
  expect(names(at(2, 1), at(4, 1), at(8, 2))).toEqual(["v"]);
  expect(names(at(4, 1), at(4, 2), at(8, 2))).toEqual(["v, 2 per node", "v, 4 per node"]);
});

test("along nodes, a curve holds the ranks per node fixed", () => {
  const points = [
    [4, 1],
    [8, 2],
    [8, 1],
    [16, 2],
  ].map(([ranks, nodes]) => aScalingPoint({ variant: "v", ranks, nodes }));
  const curves = curvesOf(points, [], "nodes");
  expect(curves.map(({ name, after }) => [name, after.map(({ series }) => series.ranks)])).toEqual([
    ["v, 4 per node", [4, 8]],
    ["v, 8 per node", [8, 16]],
  ]);
});

test("equal times have equal efficiencies, though one line lacks its smallest launch", () => {
  const line = (variant: string, counts: number[]) =>
    counts.map((ranks) => aScalingPoint({ variant, ranks }, 1 + ranks));
  const curves = curvesOf([...line("a", [1, 2, 4]), ...line("b", [2, 4])], line("b", [1, 2, 4]));

  const [a, b] = efficiencyOf(curves, "weak", "ranks", sharedBaseline(curves, "ranks"));

  expect([a?.after, b?.after, b?.before].map((points) => points?.at(-1)?.value)).toEqual([
    0.6, 0.6, 0.6,
  ]);
});

test.each([
  ["lower", "strong", 2, 0.5],
  ["lower", "weak", 8, 0.5],
  ["higher", "strong", 4, 0.25],
] as const)("efficiency when %s is better, in %s scaling", (better, scaling, atFour, expected) => {
  const point = (ranks: number, value: number) => ({
    series: aSeries({ ranks, better }),
    ...{
      value,
      low: value,
      high: value,
      launches: 1,
      disturbed_launches: 0,
      oversubscribed: false,
    },
  });

  const [curve] = efficiencyOf(curvesOf([point(1, 4), point(4, atFour)], []), scaling, "ranks", 1);

  expect(curve?.after.map(({ value }) => value)).toEqual([1, expected]);
});
