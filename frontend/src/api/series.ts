import { queryOptions } from "@tanstack/react-query";
import { carriesValues, paramsKey } from "../series/identity";
import { allPages, api, bodyOf } from "./client";
import type { Series } from "./types";

/** The project's series that can have values, oldest first. */
export const seriesQuery = (name: string) =>
  queryOptions({
    queryKey: ["series", name],
    queryFn: async ({ signal }) => {
      const series = await allPages((query) =>
        api.GET("/api/v1/projects/{name}/series", { params: { path: { name }, query }, signal }),
      );
      return series.filter(carriesValues);
    },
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

export const historyQuery = (id: number) =>
  queryOptions({
    queryKey: ["history", id],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/series/{id}/history", { params: { path: { id }, query }, signal }),
      ),
  });

/** What `like` measures, at one commit, for every variant and rank count. */
export function scalingQuery(name: string, like: Series, commit: string) {
  const { machine, config, benchmark, metric } = like;
  const filter = { commit, machine, config, benchmark, metric, params: paramsKey(like.params) };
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
