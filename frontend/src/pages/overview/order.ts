import type { Alert } from "../../api/types";

type Ranked = Pick<Alert, "id" | "kind" | "cause" | "state" | "withdrawn" | "priority">;

export const isOpen = (alert: Ranked) => alert.state === "open" && !alert.withdrawn;

const RANK = { high: 2, normal: 1, low: 0 };

function urgency(alert: Ranked): number {
  if (!isOpen(alert)) return 0;
  if (alert.kind === "improvement") return 1;
  return 2 + 2 * RANK[alert.priority] + (alert.cause === "runtime" ? 1 : 0);
}

/** Open regressions and failures by priority and cause, other open alerts, the rest. Newest first. */
export const mostUrgentFirst = <Item extends Ranked>(alerts: Item[]) =>
  [...alerts].sort((a, b) => urgency(b) - urgency(a) || b.id - a.id);
