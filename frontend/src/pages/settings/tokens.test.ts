import { expect, test } from "vitest";
import type { Token } from "../../api/types";
import { allows, SOME_MACHINE } from "../../session/useSession";
import { questionBeforeRevoking } from "./tokens";

const ADMIN: Token = {
  id: 1,
  name: "admin",
  role: "admin",
  project: null,
  machine: null,
  created_at: "2020-01-01T00:00:00Z",
  expires_at: null,
  revoked_at: null,
};

test.each<[Partial<Token>, boolean]>([
  [{}, false],
  [{ project: "p" }, true],
  [{ role: "triage" }, true],
  [{ expires_at: "2021-01-01T00:00:00Z" }, true],
  [{ revoked_at: "2021-01-01T00:00:00Z" }, true],
])("beside a token with %j, the admin's is the last: %s", (other, isLast) => {
  const question = questionBeforeRevoking(ADMIN, [ADMIN, { ...ADMIN, id: 2, ...other }]);
  expect(/last admin token.*delete admin-token/.test(question)).toBe(isLast);
});

test("a token for one machine is offered only what it can save", () => {
  const grant = { role: "triage", project: "p", machine: "north" } as const;
  const reaches = ["north", SOME_MACHINE, "south", undefined] as const;
  expect(reaches.map((reach) => allows(grant, "triage", "p", reach))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
