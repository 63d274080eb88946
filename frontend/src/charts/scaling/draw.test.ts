import { expect, test } from "vitest";
import { variantStyles } from "../../series/variantStyles";
import { aScalingPoint, aSeries, MARKUP, THEME } from "../../testing/examples";
import { curvesOf } from "./data";
import { drawScaling } from "./draw";
import { CommitNames } from "../../format/commitNames";

const like = aSeries({ variant: MARKUP });
const crowded = { ...aScalingPoint({ ...like, ranks: 64 }, 3), oversubscribed: true };
const curves = curvesOf([aScalingPoint(like, 2), crowded], [aScalingPoint(like, 1)]);
const view = {
  like,
  scale: "ranks" as const,
  curves,
  commit: "bbbb",
  base: "aaaa",
  styleOf: variantStyles([like]),
};

test("before is dashed, after is solid, and an oversubscribed point is hollow", () => {
  const [before, after] = drawScaling(view, THEME, new CommitNames()).traces;
  expect(before).toMatchObject({ y: [1], line: { dash: "dash", color: after?.line?.color } });
  expect(after).toMatchObject({ x: [2, 64], marker: { symbol: ["circle", "circle-open"] } });
  expect(after?.line?.dash).toBe("solid");
});

test("a variant's name does not reach Plotly as markup", () => {
  expect(JSON.stringify(drawScaling(view, THEME, new CommitNames()))).not.toMatch(/<a|%\{|&amp;/);
});
