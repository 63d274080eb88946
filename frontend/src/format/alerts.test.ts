import { expect, test } from "vitest";
import type { Alert } from "../api/types";
import { placeOf, standingOf } from "./alerts";

test.each<[Partial<Alert>, string[]]>([
  [{}, ["open"]],
  [{ withdrawn: true }, ["withdrawn"]],
  [{ withdrawn: true, state: "false_alarm" }, ["false alarm", "withdrawn"]],
  [{ suspected: true }, ["suspected"]],
  [{ suspected: true, state: "acknowledged" }, ["suspected", "acknowledged"]],
  [{ withdrawn: true, merged_into: 3 }, ["merged"]],
])("%j has the badges %j", (alert, badges) => {
  const open = { state: "open", suspected: false, withdrawn: false, merged_into: null } as const;
  expect(standingOf({ ...open, ...alert })).toEqual(badges);
});

test("an alert names any config but the default", () => {
  const places = [["default"], ["ucx"]].map((configs) => placeOf({ machine: "north", configs }));
  expect(places).toEqual(["north", "north (ucx)"]);
});
