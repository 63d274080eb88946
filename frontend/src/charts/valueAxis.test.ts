import { expect, test } from "vitest";
import { aSeries } from "../testing/examples";
import { valueAxis } from "./valueAxis";

test("the title gives a readable unit and the better way", () => {
  expect(valueAxis(aSeries(), [9e-7, 2e-6]).title).toBe("µs · lower is better");
  const bandwidth = aSeries({ unit: "B/s", better: "higher" });
  expect(valueAxis(bandwidth, [4e9]).title).toBe("GB/s · higher is better");
});

test("values far apart get a log axis, unless one is zero", () => {
  const axis = valueAxis(aSeries(), [3e-7, 4e-5]);
  expect(axis.title).toBe("µs · log scale · lower is better");
  expect(axis.ticks).toEqual(expect.arrayContaining([0.2, 0.5, 1, 20, 50]));
  expect(valueAxis(aSeries(), [0, 4e-5]).logarithmic).toBe(false);
});
