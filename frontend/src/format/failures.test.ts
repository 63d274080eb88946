import { expect, test } from "vitest";
import { describeAffected, type Failed } from "./failures";

const failed = (variant: string, ranks: number, metric = "launch"): Failed => ({
  benchmark: "gups",
  variant,
  metric,
  ranks,
  status: "failed",
});

test("variants are named together only where they failed at the same rank counts", () => {
  const failures = [failed("a", 16), failed("a", 2), failed("b", 2), failed("b", 16)];
  expect(describeAffected([...failures, failed("c", 1, "rate")])).toBe(
    "gups at 2, 16 ranks: a, b; gups rate at 1 rank: c",
  );
});
