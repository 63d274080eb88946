import { queryOptions } from "@tanstack/react-query";
import { allPages, api } from "./client";

export const machinesQuery = (name: string) =>
  queryOptions({
    queryKey: ["machines", name],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/machines", { params: { path: { name }, query }, signal }),
      ),
  });
