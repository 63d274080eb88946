import type { Scope } from "../routes";
import { useProject } from "./useProject";
import { useQueryParams } from "./useQueryParams";

export function scopeIn(project: string, urlParams: URLSearchParams) {
  const [machine, config, branch] = ["machine", "config", "branch"].map(
    (name) => urlParams.get(name) || undefined,
  );
  return { project, machine, config, branch } satisfies Scope;
}

/** As far as the URL names it. */
export const useScope = () => scopeIn(useProject(), useQueryParams().urlParams);
