import { expect, test } from "vitest";
import { historyUrl, pageUrl, scalingUrl, storyUrl } from "./routes";
import { scopeIn } from "./shell/useScope";
import { aSeries } from "./testing/examples";

test("every link keeps the machine, the config and the branch", () => {
  const scope = { project: "p", machine: "a b", config: "ucx&ofi", branch: "pull/7" };
  const series = aSeries({ machine: scope.machine, config: scope.config });
  const urls = [
    pageUrl(scope, "jobs", { kind: "run" }),
    historyUrl(scope, series),
    storyUrl(scope, series),
    scalingUrl(scope, series, "abcd"),
  ];

  for (const url of urls)
    expect(scopeIn("p", new URLSearchParams(url.split("?")[1]))).toEqual(scope);
  expect(pageUrl({ project: "p", branch: null }, "runs")).toBe("/projects/p/runs");
});
