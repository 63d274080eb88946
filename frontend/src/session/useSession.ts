import { useQuery } from "@tanstack/react-query";
import { sessionQuery } from "../api/queryClient";
import type { Grant, Role } from "../api/types";

export const ROLES: Role[] = ["read", "upload", "triage", "admin"];

export const useSession = () => useQuery(sessionQuery).data;

/** For a form that takes a machine, or a list that has several. */
export const SOME_MACHINE = Symbol("some machine");
export type Reach = string | typeof SOME_MACHINE;

/** A null project is the whole server. Without `machine`, the role must hold on all machines. */
export const allows = (grant: Grant, least: Role, project: string | null, machine?: Reach) =>
  ROLES.indexOf(grant.role) >= ROLES.indexOf(least) &&
  [null, project].includes(grant.project) &&
  (grant.machine === null || machine === SOME_MACHINE || grant.machine === machine);

/** Only decides what to show: the server checks every request. */
export function useRole(least: Role, project: string | null, machine?: Reach): boolean | undefined {
  return useSession()?.grants.some((grant) => allows(grant, least, project, machine));
}

/** Tells on which machines the reader may triage. */
export function useMayTriage(project: string): (machine?: string | null) => boolean {
  const grants = useSession()?.grants ?? [];
  return (machine) =>
    grants.some((grant) => allows(grant, "triage", project, machine ?? undefined));
}
