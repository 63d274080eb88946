import { expect, test } from "vitest";
import { describeAffected, type Failed } from "./failures";

const failed = (variant: string, ranks: number, metric = "launch"): Failed => ({
  benchmark: "gups",
  variant,
  metric,
  params: {},
  ranks,
  nodes: 1,
  status: "failed",
});

test("variants are named together only where they failed at the same rank counts", () => {
  const failures = [failed("a", 16), failed("a", 2), failed("b", 2), failed("b", 16)];
  expect(describeAffected([...failures, failed("c", 1, "rate")])).toBe(
    "gups at 2, 16 ranks: a, b; gups rate at 1 rank: c",
  );
});

test("params and nodes tell failures apart", () => {
  const mesh = { ...failed("a", 8, "time"), params: { graph: "mesh" } };
  expect(describeAffected([mesh, { ...mesh, nodes: 2 }])).toBe(
    "gups time (graph=mesh) at 8 ranks and 8 ranks on 2 nodes: a",
  );
});
