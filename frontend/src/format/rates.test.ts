import { expect, test } from "vitest";
import type { Rate } from "../api/types";
import { describeRerun } from "./alerts";
import { describeShare, isIntermittent } from "./rates";

test("a rate is told in counts, and is intermittent unless every launch failed", () => {
  const rate: Rate = { of: "launches", before: [0, 1350], after: [1, 1] };
  expect(describeShare(rate, "before")).toBe("0 of 1,350 launches");
  expect(describeShare(rate, "after")).toBe("1 of 1 launch");
  expect([rate, { ...rate, after: [1, 3] }, null].map(isIntermittent)).toEqual([
    false,
    true,
    false,
  ]);
});

test("a re-run's message takes the place of its size", () => {
  const found = { change: "2% slower", interval: "1% to 3% slower", launches: 20, message: "" };
  const message = "7 of 20 launches failed, against 0 of 20";
  expect(describeRerun(found)).toBe("2% slower (1% to 3% slower) in 20 launches each, ");
  expect(describeRerun({ ...found, message })).toBe(`${message}, `);
});
