import { expect, test } from "vitest";
import { mostUrgentFirst } from "./order";

test("open regressions come first, by priority and then the runtime's before the machine's", () => {
  const open = {
    kind: "regression",
    cause: "runtime",
    state: "open",
    withdrawn: false,
    priority: "normal",
  } as const;
  const sorted = mostUrgentFirst([
    { ...open, id: 1 },
    { ...open, id: 2 },
    { ...open, id: 3, cause: "machine" },
    { ...open, id: 4, kind: "improvement" },
    { ...open, id: 5, state: "fixed" },
    { ...open, id: 6, withdrawn: true },
    { ...open, id: 0, priority: "high" },
    { ...open, id: 7, priority: "low" },
  ]);
  expect(sorted.map(({ id }) => id)).toEqual([0, 2, 1, 3, 7, 4, 6, 5]);
});
