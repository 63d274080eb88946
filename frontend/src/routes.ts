import type { Measured } from "./series/identity";
import { queryParamsOf, HISTORY_FACETS, SCALING_FACETS } from "./series/facets";

export const projectUrl = (project: string) => `/projects/${encodeURIComponent(project)}`;
export const alertUrl = (project: string, id: number) => `${projectUrl(project)}/alerts/${id}`;
export const failuresUrl = (project: string) => `${projectUrl(project)}/failures`;
export const correctionsUrl = (project: string) => `${projectUrl(project)}/corrections`;
export const runUrl = (id: string) => `/runs/${encodeURIComponent(id)}`;

export function historyUrl(project: string, series: Measured, branch?: string | null): string {
  const search = queryParamsOf(series, HISTORY_FACETS);
  if (branch) search.set("branch", branch);
  return `${projectUrl(project)}/history?${search}`;
}

export function scalingUrl(
  project: string,
  series: Measured,
  base: string,
  commit: string,
  branch?: string | null,
) {
  const search = queryParamsOf(series, SCALING_FACETS);
  search.set("commit", commit);
  search.set("base", base);
  if (branch) search.set("branch", branch);
  return `${projectUrl(project)}/scaling?${search}`;
}

export const jobUrl = (project: string, id: number) => `${projectUrl(project)}/jobs/${id}`;

export const pageUrl = (project: string, page: string, query: Record<string, string>) =>
  `${projectUrl(project)}/${page}?${new URLSearchParams(query)}`;
