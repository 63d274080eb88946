import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, type ReactNode } from "react";
import { allPages, api } from "../api/client";
import { CommitNames } from "../format/commitNames";
import { CommitNamesContext } from "./useCommitNames";

export const NAMES_KEY = ["commit-names"];

interface Props {
  project?: string;
  children: (isLoading: boolean) => ReactNode;
}

/** Gives `useCommitNames` its names. */
export function ProjectNames({ project, children }: Props) {
  const { data, isLoading } = useQuery({
    queryKey: [...NAMES_KEY, project],
    queryFn:
      project === undefined
        ? skipToken
        : ({ signal }) =>
            allPages((query) =>
              api.GET("/api/v1/projects/{name}/commit-names", {
                params: { path: { name: project }, query },
                signal,
              }),
            ),
    // This stays mounted from page to page, and a release may arrive meanwhile.
    refetchInterval: 30_000,
  });
  const names = useMemo(() => new CommitNames(data), [data]);
  return (
    <CommitNamesContext.Provider value={names}>{children(isLoading)}</CommitNamesContext.Provider>
  );
}
