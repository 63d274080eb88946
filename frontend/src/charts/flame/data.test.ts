import { expect, test } from "vitest";
import type { Profile } from "../../api/types";
import { flameTree, relativeGain } from "./data";

const profile: Profile = {
  profiler: "valgrind",
  unit: "instructions",
  base: 12,
  head: 40,
  functions: [],
  frames: ["loop", "put", "check", "old"],
  stacks: [
    { frames: [0, 1], base: 10, head: 10 },
    { frames: [0, 1, 2], base: 0, head: 30 },
    { frames: [0, 3], base: 2, head: 0 },
  ],
};

test("a frame is as wide as it and its callees cost on the side that is drawn", () => {
  const [head, base] = [flameTree(profile, "head"), flameTree(profile, "base")];

  expect([head.name, head.value, base.value]).toEqual(["loop", 40, 12]);
  expect(head.children.map((child) => [child.name, child.value])).toEqual([
    ["put", 40],
    ["old", 0],
  ]);
  expect(head.children.map(relativeGain)).toEqual([0.75, -1]);
});
