import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import type { Status } from "./types";

export const FAILED_STATUSES: Status[] = ["failed", "wrong", "timeout"];

export const runQuery = (id: string) =>
  queryOptions({
    queryKey: ["run", id],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/runs/{id}", { params: { path: { id } }, signal })),
    // A run never changes.
    staleTime: Infinity,
    refetchInterval: false,
  });

/** Read a page at a time, since each failure carries the tail of a log. */
export const failuresQuery = (name: string, status: Status[], limit: number) =>
  infiniteQueryOptions({
    queryKey: ["failures", name, status, limit],
    queryFn: ({ pageParam: cursor, signal }) =>
      bodyOf(
        api.GET("/api/v1/projects/{name}/failures", {
          params: { path: { name }, query: { status, limit, cursor } },
          signal,
        }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });
