import type { Alert } from "../../api/types";

type Ranked = Pick<Alert, "id" | "kind" | "cause" | "state" | "withdrawn">;

export const isOpenRegression = (alert: Ranked) =>
  alert.state === "open" && alert.kind === "regression" && !alert.withdrawn;

function urgency(alert: Ranked): number {
  const isOpen = alert.state === "open" && !alert.withdrawn;
  if (isOpen && alert.kind !== "improvement") return alert.cause === "runtime" ? 3 : 2;
  return isOpen ? 1 : 0;
}

/** Open bad news (the runtime's first), other open alerts, the rest; newest first in each. */
export const mostUrgentFirst = <Item extends Ranked>(alerts: Item[]) =>
  [...alerts].sort((a, b) => urgency(b) - urgency(a) || b.id - a.id);
