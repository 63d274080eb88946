import { queryOptions } from "@tanstack/react-query";
import { paramsKey } from "../series/identity";
import { allPages, api, bodyOf } from "./client";
import type { LaunchFilter, Series } from "./types";

/** The project's series that have values, oldest first. */
export const seriesQuery = (name: string) =>
  queryOptions({
    queryKey: ["series", name],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/projects/{name}/series", {
          params: { path: { name }, query: { measured: true, ...paging } },
          signal,
        }),
      ),
  });

export const hasResultsQuery = (name: string) =>
  queryOptions({
    queryKey: ["has results", name],
    queryFn: async ({ signal }) => {
      const params = { path: { name }, query: { limit: 1 } };
      const page = await bodyOf(api.GET("/api/v1/projects/{name}/series", { params, signal }));
      return page.items.length > 0;
    },
    refetchInterval: ({ state }) => (state.data ? false : 5_000),
  });

/** The series that are muted, or have a threshold or baseline of their own. */
export const tunedSeriesQuery = (name: string) =>
  queryOptions({
    queryKey: ["tuned series", name],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/series-settings", {
          params: { path: { name }, query },
          signal,
        }),
      ),
  });

export const historyQuery = (id: number, branch?: string) =>
  queryOptions({
    queryKey: ["history", id, branch],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/series/{id}/history", {
          params: { path: { id }, query: { branch, ...paging } },
          signal,
        }),
      ),
  });

export const sameCodeQuery = (id: number, branch?: string) =>
  queryOptions({
    queryKey: ["same code", id, branch],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/series/{id}/same-code", {
          params: { path: { id }, query: { branch, ...paging } },
          signal,
        }),
      ),
  });

export const failedCommitsQuery = (id: number, branch?: string) =>
  queryOptions({
    queryKey: ["failed commits", id, branch],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/series/{id}/failures", {
          params: { path: { id }, query: { branch, ...paging } },
          signal,
        }),
      ),
  });

export const launchesQuery = (id: number, filter: LaunchFilter) =>
  queryOptions({
    queryKey: ["launches", id, filter],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/series/{id}/launches", {
          params: { path: { id }, query: { ...filter, ...paging } },
          signal,
        }),
      ),
  });

function measurementOf({ machine, config, benchmark, metric, params }: Series) {
  return { machine, config, benchmark, metric, params: paramsKey(params) };
}

/** The commits that have a value for the same measurement as `like`, newest first. */
export function measuredCommitsQuery(name: string, like: Series, branch?: string) {
  const filter = { ...measurementOf(like), branch };
  return queryOptions({
    queryKey: ["measured commits", name, filter],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/projects/{name}/commits", {
          params: { path: { name }, query: { ...filter, ...paging } },
          signal,
        }),
      ),
  });
}

/** The same measurement as `like`, at one commit, for every variant and rank count. */
export function scalingQuery(name: string, like: Series, commit: string, base?: string) {
  const filter = { commit, base, ...measurementOf(like) };
  return queryOptions({
    queryKey: ["scaling", name, filter],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/projects/{name}/scaling", {
          params: { path: { name }, query: { ...filter, ...paging } },
          signal,
        }),
      ),
  });
}
