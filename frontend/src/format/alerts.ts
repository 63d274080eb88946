import type { AlertState } from "../api/types";

export const STATE_NAMES: Record<AlertState, string> = {
  open: "Open",
  acknowledged: "Acknowledged",
  expected: "Expected",
  false_alarm: "False alarm",
  fixed: "Fixed",
};

export const STATES = Object.keys(STATE_NAMES) as AlertState[];
