import { expect, test } from "vitest";
import { curvesOf } from "../../charts/scaling/data";
import { placesOf } from "../../series/identity";
import { aScalingPoint, aSeries } from "../../testing/examples";
import { referenceIn } from "./view";

test("a reference is the same variant along ranks and along nodes", () => {
  const points = ["a", "ab"].flatMap((variant) =>
    [1, 2].map((nodes) => aScalingPoint({ variant, nodes, ranks: 4 * nodes })),
  );
  const named = (show: string, scale: "ranks" | "nodes") =>
    referenceIn(new URLSearchParams({ show }), curvesOf(points, [], scale))?.name;

  expect(named("over a", "nodes")).toBe("a, 4 per node");
  expect(named("over ab, 4 per node", "ranks")).toBe("ab");
  expect(named("efficiency", "ranks")).toBeUndefined();
});

test("a chart of two machines names both", () => {
  expect(placesOf([aSeries(), aSeries({ machine: "north" })])).toEqual({
    machine: "cluster, north",
    config: "default",
  });
});
