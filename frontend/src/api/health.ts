import { queryOptions } from "@tanstack/react-query";
import { api, ApiError } from "./client";
import type { Health } from "./types";

export const healthQuery = queryOptions({
  queryKey: ["health"],
  queryFn: async ({ signal }): Promise<Health> => {
    const { data, error, response } = await api.GET("/api/v1/health", { signal });
    // A 503 carries the same document, which says what is down.
    const body = data ?? error;
    if (typeof body === "object" && "worker" in body) return body;
    throw new ApiError(response.status, `HTTP ${response.status}`);
  },
  staleTime: 0,
  refetchInterval: ({ state }) => (state.data?.pending_analysis === 0 ? 30_000 : 3_000),
});
