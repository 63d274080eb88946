import { expect, test } from "vitest";
import { mostUrgentFirst } from "./order";

test("open regressions come first, the runtime's before the machine's", () => {
  const open = { kind: "regression", cause: "runtime", state: "open", withdrawn: false } as const;
  const sorted = mostUrgentFirst([
    { ...open, id: 1 },
    { ...open, id: 2 },
    { ...open, id: 3, cause: "machine" },
    { ...open, id: 4, kind: "improvement" },
    { ...open, id: 5, state: "fixed" },
    { ...open, id: 6, withdrawn: true },
  ]);
  expect(sorted.map(({ id }) => id)).toEqual([2, 1, 3, 4, 6, 5]);
});
