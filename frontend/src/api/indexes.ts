import { inProject, route } from "./hooks";
import { SLOW_REFRESH_MS, unlessDenied } from "./queryClient";

export const useIndexes = (project: string) =>
  route.useQuery("get", "/api/v1/projects/{name}/indexes", inProject(project), {
    refetchInterval: unlessDenied(SLOW_REFRESH_MS),
  });
