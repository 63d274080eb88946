import { queryOptions } from "@tanstack/react-query";
import { allPages, api } from "./client";
import { SLOW_REFRESH_MS, unlessDenied } from "./queryClient";

export const correctionsQuery = (name: string) =>
  queryOptions({
    queryKey: ["corrections", name],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/corrections", {
          params: { path: { name }, query },
          signal,
        }),
      ),
  });

export const joinOffersQuery = (name: string) =>
  queryOptions({
    queryKey: ["join offers", name],
    refetchInterval: unlessDenied(SLOW_REFRESH_MS),
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/join-offers", {
          params: { path: { name }, query },
          signal,
        }),
      ),
  });
