import { expect, test } from "vitest";
import { summarise } from "./samples";

test("the median is the middle sample, or the mean of the middle two", () => {
  expect(summarise([10, 2, 9])).toEqual({ low: 2, median: 9, high: 10 });
  expect(summarise([10, 2, 9, 3]).median).toBe(6);
});
