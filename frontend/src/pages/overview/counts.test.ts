import { expect, test } from "vitest";
import type { AlertCount } from "../../api/types";
import { countIn, headingOf } from "./counts";

const OPEN: AlertCount = {
  kind: "regression",
  state: "open",
  priority: "normal",
  suspected: false,
  withdrawn: false,
  count: 1,
};

test.each<[Partial<AlertCount>[], string]>([
  [[{ count: 2 }, { priority: "high" }], "3 open regressions"],
  [[{ kind: "failure", state: "acknowledged" }], "1 acknowledged failure"],
  [[{ suspected: true, priority: "low" }, {}], "1 open regression, 1 suspected regression"],
  [[{ priority: "low" }], "No open regression above low priority"],
  [[{ kind: "improvement" }, { state: "fixed" }, { withdrawn: true }], "No open regression"],
])("%j is headed %s", (groups, heading) => {
  expect(headingOf(groups.map((group) => ({ ...OPEN, ...group })))).toBe(heading);
});

test("the chip and the heading count the same open alerts", () => {
  const counts = [OPEN, { ...OPEN, withdrawn: true }];
  expect([countIn("open", counts), headingOf(counts)]).toEqual([1, "1 open regression"]);
});
