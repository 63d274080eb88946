import { expect, test } from "vitest";
import { statusOf } from "./waiting";

const AGENT = {
  machine: "north",
  config: "ucx",
  seen_at: "2026-03-01T00:00:00Z",
  node_hours_left: null,
  node_hours_per_day: null,
};

test.each([
  ["north", null, 1, /^waiting$/],
  ["north", "ucx", 30, /^waiting. None has asked for work since 2026-03-01/],
  ["north", "ofi", 1, /^No agent for north \(ofi\) .* There are agents for north \(ucx\)/],
  ["nroth", null, 1, /^No agent for nroth has/],
])("a job for %s (%s), %d hours after the agent came", (machine, config, hours, status) => {
  const now = Date.parse(AGENT.seen_at) + hours * 3_600_000;
  expect(statusOf({ state: "queued", status: "waiting", machine, config }, [AGENT], now)).toMatch(
    status,
  );
});
