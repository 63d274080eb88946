import { useQuery } from "@tanstack/react-query";
import { sessionQuery } from "../api/queryClient";
import type { Role } from "../api/types";

export const ROLES: Role[] = ["read", "upload", "triage", "admin"];

export const useSession = () => useQuery(sessionQuery).data;

/** Only decides what to show: the server checks every request. Null is the whole server. */
export function useRole(least: Role, project: string | null): boolean | undefined {
  return useSession()?.grants.some(
    (grant) =>
      ROLES.indexOf(grant.role) >= ROLES.indexOf(least) &&
      (grant.project === null || grant.project === project),
  );
}
