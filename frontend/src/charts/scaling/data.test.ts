import { expect, test } from "vitest";
import { aSeries, aScalingPoint } from "../../testing/examples";
import { efficiencyOf, curvesOf, rankCounts } from "./data";

test("a curve runs by rising ranks, and keeps a variant that only the base has", () => {
  const two = aScalingPoint({ variant: "b", ranks: 2 });
  const sixteen = aScalingPoint({ variant: "b", ranks: 16 });
  const gone = aScalingPoint({ variant: "a", ranks: 4 });
  const curves = curvesOf([sixteen, two], [gone]);
  expect(curves).toMatchObject([
    { name: "a", after: [], before: [gone] },
    { name: "b", after: [two, sixteen], before: [] },
  ]);
  expect(rankCounts(curves)).toEqual([2, 4, 16]);
});

test("a variant splits only when one rank count ran on different node counts", () => {
  const at = (ranks: number, nodes: number) => aScalingPoint({ variant: "v", ranks, nodes });
  const names = (...points: ReturnType<typeof at>[]) => curvesOf(points, []).map((c) => c.name);
  expect(names(at(2, 1), at(4, 1), at(8, 2))).toEqual(["v"]);
  expect(names(at(4, 1), at(4, 2), at(8, 2))).toEqual(["v, 2 per node", "v, 4 per node"]);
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

  const [curve] = efficiencyOf(curvesOf([point(1, 4), point(4, atFour)], []), scaling);

  expect(curve?.after.map(({ value }) => value)).toEqual([1, expected]);
});
