import { expect, test } from "vitest";
import { headlineOf } from "./headline";

test.each([
  [0, 0, 12, [], "No new regression in 12 runs"],
  [0, 0, 0, ["north"], "No new run; north did not report"],
  [
    2,
    1,
    5,
    ["north", "south"],
    "2 new regressions or failures; 1 alert waits for a re-run; 2 machines did not report",
  ],
])("%d new, %d waiting, %d runs and %j late", (worse, waiting, runs, late, headline) => {
  const places = ["east", ...late].map((machine) => ({
    machine,
    config: "default",
    last_report: "",
    silent: false,
    late: machine !== "east",
    commits_behind: 0,
  }));
  const counts = { worse: { count: worse }, unconfirmed: { count: waiting }, run_count: runs };
  expect(headlineOf(counts, places)).toBe(headline);
});
