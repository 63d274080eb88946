import { inProject, route } from "./hooks";
import type { components } from "./schema";

export type Connection = components["schemas"]["ConnectionView"];
export type PullRequest = components["schemas"]["PullRequestView"];

/** Its data is null unless the project is connected. */
export const useConnection = (project: string) =>
  route.useQuery("get", "/api/v1/projects/{name}/forge", inProject(project));
