import { queryOptions } from "@tanstack/react-query";
import { allPages, api } from "./client";

export const projectsQuery = queryOptions({
  queryKey: ["projects"],
  queryFn: ({ signal }) =>
    allPages((query) => api.GET("/api/v1/projects", { params: { query }, signal })),
});
