import { route } from "../api/hooks";
import type { Role } from "../api/types";

export const ROLES: Role[] = ["read", "upload", "triage", "admin"];

export const useSession = () => route.useQuery("get", "/api/v1/session").data;

/** Only decides what to show: the server checks every request. Null is the whole server. */
export function useRole(least: Role, project: string | null): boolean | undefined {
  return useSession()?.grants.some(
    (grant) =>
      ROLES.indexOf(grant.role) >= ROLES.indexOf(least) &&
      (grant.project === null || grant.project === project),
  );
}
