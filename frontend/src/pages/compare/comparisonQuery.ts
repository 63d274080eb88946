import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf, hasStatus } from "../../api/client";
import { inProject } from "../../api/hooks";
import type { Wanted } from "./ComparisonForm";

/** Commits with no known common ancestor are compared exactly, and `lacksMergeBase` says so. */
export const comparisonQuery = (project: string, wanted: Wanted) =>
  queryOptions({
    queryKey: ["comparison", project, wanted],
    async queryFn({ signal }) {
      const compare = (merge_base: boolean) => {
        const query = { ...wanted, merge_base, nearest: true, limit: 10_000 };
        return bodyOf(
          api.GET("/api/v1/projects/{name}/compare", { ...inProject(project, query), signal }),
        );
      };
      try {
        return { ...(await compare(wanted.merge_base)), lacksMergeBase: false };
      } catch (error) {
        if (!wanted.merge_base || !hasStatus(error, 422)) throw error;
        return { ...(await compare(false)), lacksMergeBase: true };
      }
    },
  });
