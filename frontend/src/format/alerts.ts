import type { Alert, AlertState, Change } from "../api/types";
import { formatMoment } from "./text";

export const STATE_NAMES: Record<AlertState, string> = {
  open: "Open",
  acknowledged: "Acknowledged",
  expected: "Expected",
  false_alarm: "False alarm",
  fixed: "Fixed",
};

export const STATES = Object.keys(STATE_NAMES) as AlertState[];

export const directionOf = ({ kind }: Change) => (kind === "regression" ? "worse" : "better");

export const STATE_OPTIONS = STATES.map((state) => [state, STATE_NAMES[state]] as const);

export const describeMachineNote = ({ machine, at, text }: Alert["machine_notes"][number]) =>
  `On ${machine}, ${formatMoment(at)}: ${text}`;
