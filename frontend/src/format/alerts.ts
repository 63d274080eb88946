import type { AlertState, Change } from "../api/types";
import { formatChangeSize } from "./units";

export const STATE_NAMES: Record<AlertState, string> = {
  open: "Open",
  acknowledged: "Acknowledged",
  expected: "Expected",
  false_alarm: "False alarm",
  fixed: "Fixed",
};

export const STATES = Object.keys(STATE_NAMES) as AlertState[];

export const directionOf = ({ kind }: Change) => (kind === "regression" ? "worse" : "better");

export const describeChange = (change: Change) =>
  `${formatChangeSize(change.before, change.after)} ${directionOf(change)}`;
