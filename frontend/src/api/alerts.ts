import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { allPages, api, bodyOf } from "./client";
import { byId, inProject, route } from "./hooks";
import type { AlertFilter } from "./types";

const PAGE_SIZE = 50;
const ROUTE = "/api/v1/projects/{name}/alerts";

/** The most urgent first, a page at a time. */
export const alertPagesQuery = (name: string, filter: AlertFilter) =>
  infiniteQueryOptions({
    queryKey: ["alert pages", name, filter],
    queryFn: ({ pageParam: cursor, signal }) => {
      const query = { ...filter, order: "urgency", limit: PAGE_SIZE, cursor } as const;
      return bodyOf(api.GET(ROUTE, { ...inProject(name, query), signal }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });

export const fetchAlerts = (name: string, filter: AlertFilter, signal?: AbortSignal) =>
  allPages((paging) => api.GET(ROUTE, { ...inProject(name, { ...filter, ...paging }), signal }));

export const alertsQuery = (name: string, filter: AlertFilter) =>
  queryOptions({
    queryKey: ["alerts", name, filter],
    queryFn: ({ signal }) => fetchAlerts(name, filter, signal),
  });

export const alertCountsQuery = (name: string, filter: AlertFilter = {}) =>
  route.queryOptions("get", "/api/v1/projects/{name}/alert-counts", inProject(name, filter));

export const alertQuery = (id: number) =>
  queryOptions({
    queryKey: ["alert", id],
    queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/alerts/{id}", { ...byId(id), signal })),
  });

export const changesQuery = (owner: "alerts" | "series", id: number, branch?: string) =>
  queryOptions({
    queryKey: ["changes", owner, id, branch],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET(`/api/v1/${owner}/{id}/changes`, {
          params: { path: { id }, query: { branch, ...paging } },
          signal,
        }),
      ),
  });

export const failedSeriesQuery = (id: number) =>
  queryOptions({
    queryKey: ["failed series", id],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/alerts/{id}/failures", { params: { path: { id }, query }, signal }),
      ),
  });
