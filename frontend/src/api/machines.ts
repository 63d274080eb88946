import { queryOptions } from "@tanstack/react-query";
import { allPages, api } from "./client";

export const notesQuery = (
  name: string,
  filter: { machine?: string; config?: string; branch?: string },
) =>
  queryOptions({
    queryKey: ["notes", name, filter],
    queryFn: ({ signal }) =>
      allPages((paging) =>
        api.GET("/api/v1/projects/{name}/notes", {
          params: { path: { name }, query: { ...filter, ...paging } },
          signal,
        }),
      ),
  });

export const machinesQuery = (name: string) =>
  queryOptions({
    queryKey: ["machines", name],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/machines", { params: { path: { name }, query }, signal }),
      ),
  });

export const agentsQuery = (name: string) =>
  queryOptions({
    queryKey: ["agents", name],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/agents", { params: { path: { name }, query }, signal }),
      ),
  });
