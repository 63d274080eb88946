import type { Measured } from "./series/identity";
import { addressOf, HISTORY_FACETS, SCALING_FACETS } from "./series/facets";

export const projectAddress = (project: string) => `/projects/${encodeURIComponent(project)}`;
export const alertAddress = (project: string, id: number) =>
  `${projectAddress(project)}/alerts/${id}`;
export const failuresAddress = (project: string) => `${projectAddress(project)}/failures`;
export const runAddress = (id: string) => `/runs/${encodeURIComponent(id)}`;

export function historyAddress(project: string, series: Measured): string {
  return `${projectAddress(project)}/history?${addressOf(series, HISTORY_FACETS)}`;
}

export function scalingAddress(project: string, series: Measured, base: string, commit: string) {
  const search = addressOf(series, SCALING_FACETS);
  search.set("commit", commit);
  search.set("base", base);
  return `${projectAddress(project)}/scaling?${search}`;
}

export const jobAddress = (project: string, id: number) => `${projectAddress(project)}/jobs/${id}`;

export const pageAddress = (project: string, page: string, query: Record<string, string>) =>
  `${projectAddress(project)}/${page}?${new URLSearchParams(query)}`;
