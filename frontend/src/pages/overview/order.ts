import type { Alert } from "../../api/types";

type Ranked = Pick<Alert, "id" | "kind" | "cause" | "state" | "withdrawn">;

export const isOpen = (alert: Ranked) => alert.state === "open" && !alert.withdrawn;

function urgency(alert: Ranked): number {
  if (!isOpen(alert)) return 0;
  if (alert.kind === "improvement") return 1;
  return alert.cause === "runtime" ? 3 : 2;
}

/** Open regressions and failures (the runtime's first), other open alerts, the rest. Newest first. */
export const mostUrgentFirst = <Item extends Ranked>(alerts: Item[]) =>
  [...alerts].sort((a, b) => urgency(b) - urgency(a) || b.id - a.id);
