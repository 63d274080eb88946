import type { Measured } from "./series/identity";
import { queryParamsOf, HISTORY_FACETS, SCALING_FACETS } from "./series/facets";

/** What a view is of. A link to a page takes it whole, so that it drops no part. */
export interface Scope {
  project: string;
  machine?: string | null;
  config?: string | null;
  /** None is the main branch. */
  branch?: string | null;
}

export const projectUrl = (project: string) => `/projects/${encodeURIComponent(project)}`;
export const alertUrl = (project: string, id: number) => `${projectUrl(project)}/alerts/${id}`;
export const jobUrl = (project: string, id: number) => `${projectUrl(project)}/jobs/${id}`;
export const failuresUrl = (project: string) => `${projectUrl(project)}/failures`;
export const correctionsUrl = (project: string) => `${projectUrl(project)}/corrections`;
export const runUrl = (id: string) => `/runs/${encodeURIComponent(id)}`;

type Query = Record<string, string | null | undefined>;

export function pageUrl({ project, machine, config, branch }: Scope, page: string, query?: Query) {
  const entries = Object.entries({ ...query, machine, config, branch });
  const search = new URLSearchParams(
    entries.flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])),
  );
  return `${projectUrl(project)}/${page}${String(search) && `?${search}`}`;
}

/** A series brings its own machine and config. */
function seriesUrl(scope: Scope, page: string, series: Measured, query?: Query) {
  const facets = queryParamsOf(series, page === "history" ? HISTORY_FACETS : SCALING_FACETS);
  const { machine, config } = series;
  return pageUrl({ ...scope, machine, config }, page, { ...Object.fromEntries(facets), ...query });
}

export const historyUrl = (scope: Scope, series: Measured) => seriesUrl(scope, "history", series);
export const storyUrl = (scope: Scope, series: Measured) => seriesUrl(scope, "story", series);
export const scalingUrl = (scope: Scope, series: Measured, commit: string, base?: string) =>
  seriesUrl(scope, "scaling", series, { commit, base });
