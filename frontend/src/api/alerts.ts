import { queryOptions } from "@tanstack/react-query";
import { allPages, api, bodyOf } from "./client";

/** The start of the key of every query whose answer an analysis or a triage can change. */
export const ALERTS_KEY = ["alerts"] as const;

export const alertsQuery = (name: string, suspected = false) =>
  queryOptions({
    queryKey: [...ALERTS_KEY, "of project", name, suspected],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/projects/{name}/alerts", {
          params: { path: { name }, query: { suspected, ...paging } },
          signal,
        }),
      ),
    refetchInterval: 30_000,
  });

export const alertQuery = (id: number) =>
  queryOptions({
    queryKey: [...ALERTS_KEY, id],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/alerts/{id}", { params: { path: { id } }, signal })),
  });

export const changesQuery = (owner: "alerts" | "series", id: number, branch?: string) =>
  queryOptions({
    queryKey: [...ALERTS_KEY, "changes", owner, id, branch],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET(`/api/v1/${owner}/{id}/changes`, {
          params: { path: { id }, query: { branch, ...paging } },
          signal,
        }),
      ),
  });
