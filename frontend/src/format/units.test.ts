import fc from "fast-check";
import { expect, test } from "vitest";
import { formatValue } from "./units";

test.each([
  [8.01e-7, "s", "801 ns"],
  [9.997e-7, "s", "1.00 µs"],
  [1e-3, "s", "1.00 ms"],
  [2e-10, "s", "0.200 ns"],
  [7200, "s", "7,200 s"],
  [1500, "us", "1.50 ms"],
  [0, "s", "0 s"],
  [5.2e9, "B/s", "5.20 GB/s"],
  [3.1e7, "DOF/s", "31.0 MDOF/s"],
  [0.5, "GB/s", "500 MB/s"],
  [0.00721, "GUP/s", "7.21 MUP/s"],
  [3e12, "constructor", "3.00 trillion constructor"],
  [199_987_261, "messages/s", "200 million messages/s"],
  [1_234_567, "instructions", "1,234,567 instructions"],
  [12, "", "12.0"],
])("%d %s reads as %s", (value, unit, text) => {
  expect(formatValue(value, unit)).toBe(text);
});

test("a time reads as 1 to 999 of its unit, within half a percent of the truth", () => {
  const seconds: Record<string, number> = { ns: 1e-9, µs: 1e-6, ms: 1e-3, s: 1 };
  const exponents = fc.integer({ min: -9000, max: 2900 }).map((each) => each / 1000);
  fc.assert(
    fc.property(exponents, (exponent) => {
      const [digits = "", unit = ""] = formatValue(10 ** exponent, "s").split(" ");
      expect(Number(digits)).toBeGreaterThanOrEqual(1);
      expect(Number(digits)).toBeLessThan(1000);
      expect((Number(digits) * (seconds[unit] ?? NaN)) / 10 ** exponent).toBeCloseTo(1, 2);
    }),
  );
});
