import type { Alert, AlertState, Change, Comparison } from "../api/types";
import { clipped, counted, formatMoment } from "./text";

export const STATE_NAMES: Record<AlertState, string> = {
  open: "Open",
  acknowledged: "Acknowledged",
  expected: "Expected",
  false_alarm: "False alarm",
  fixed: "Fixed",
};

export const UNRESOLVED: AlertState[] = ["open", "acknowledged"];

export const STATES = Object.keys(STATE_NAMES) as AlertState[];

/** Where an alert stands. One that is merged or withdrawn is no longer open. */
export function standingOf(
  alert: Pick<Alert, "state" | "suspected" | "withdrawn" | "merged_into">,
): string[] {
  const state = STATE_NAMES[alert.state].toLowerCase();
  if (alert.merged_into !== null) return ["merged"];
  if (alert.withdrawn) return [...(UNRESOLVED.includes(alert.state) ? [] : [state]), "withdrawn"];
  if (!alert.suspected) return [state];
  return alert.state === "open" ? ["suspected"] : ["suspected", state];
}

/** Its machine, with any config but the default one. */
export const placeOf = ({ machine, configs }: Pick<Alert, "machine" | "configs">) =>
  configs.every((config) => config === "default") ? machine : `${machine} (${configs.join(", ")})`;

export const directionOf = ({ kind }: Change) => (kind === "regression" ? "worse" : "better");

export const STATE_OPTIONS = STATES.map((state) => [state, STATE_NAMES[state]] as const);

/** What a re-run found, as the start of a list. A message takes the place of a size. */
export function describeRerun({
  message,
  change,
  interval,
  launches,
}: Pick<Comparison, "message" | "change" | "interval" | "launches">): string {
  if (message) return `${clipped(message, 160)}, `;
  if (!change) return "";
  return `${change}${interval ? ` (${interval})` : ""} in ${counted(launches, "launch", "launches")} each, `;
}

export const describeMachineNote = ({ machine, at, text }: Alert["machine_notes"][number]) =>
  `On ${machine}, ${formatMoment(at)}: ${text}`;
