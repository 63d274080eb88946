import { inProject, route } from "./hooks";
import { unlessDenied } from "./queryClient";

// Costly to compute. The overview also refreshes it after each analysis that it sees.
const REFRESH_MS = 120_000;

export const useIndexes = (project: string) =>
  route.useQuery("get", "/api/v1/projects/{name}/indexes", inProject(project), {
    refetchInterval: unlessDenied(REFRESH_MS),
  });
