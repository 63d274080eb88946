import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDifference, formatDifferenceWithInterval } from "./slowdown";

const time = { unit: "us", better: "lower" } as const;
const rate = { unit: "MB/s", better: "higher" } as const;

test.each([
  [{ ...rate, base: 100, head: 60, slowdown: 0.667 }, "40% slower"],
  [{ ...rate, base: 60, head: 100 }, "67% faster"],
  [{ ...rate, base: 100, head: 25 }, "4× slower"],
  [{ ...time, unit: "allocations", base: 100, head: 104 }, "4.0% worse"],
  [{ ...time, unit: "instructions", base: 100, head: 104 }, "4.0% costlier"],
  [{ ...time, base: 1, head: 2.92, low: 0.28, high: 5.69 }, "2.9× slower (28% to 6.7× slower)"],
  [{ ...time, base: 1, head: 0.8, low: -0.25, high: -0.1 }, "20% faster (10% to 25% faster)"],
  [
    { ...time, base: 0.236, head: 0.165, slowdown: 0.14, low: -0.2, high: 0.5 },
    "30% faster (30% faster to 50% slower)",
  ],
  [{ ...time, base: 0, head: 0 }, "the same"],
  [{ ...time, base: 0, head: 3, slowdown: 1e86, low: 1e86, high: 1e86 }, "rose from 0"],
  [{ ...rate, base: 900, head: 0, slowdown: 1e86 }, "fell to 0"],
  [{ ...time, base: 3, head: null, slowdown: null }, "–"],
])("%j reads as %s", (compared, words) => {
  expect(formatDifferenceWithInterval(compared)).toBe(words);
});

test("the words lead from the base value to the head value, whatever the slowdown", () => {
  const value = fc.integer({ min: 1, max: 900 });
  fc.assert(
    fc.property(value, value, value, fc.constantFrom(time, rate), (base, head, slowdown, kind) => {
      fc.pre(base !== head);
      const words = formatDifference({ ...kind, base, head, slowdown });
      expect(words.endsWith("slower")).toBe(head > base === (kind === time));
      const factor = Math.max(head / base, base / head);
      const exact = factor >= 2 ? factor : (100 * Math.abs(head - base)) / base;
      expect(words.includes("×")).toBe(factor >= 2);
      expect(Math.abs(parseFloat(words) - exact)).toBeLessThanOrEqual(0.051 * Math.max(exact, 1));
    }),
  );
});
