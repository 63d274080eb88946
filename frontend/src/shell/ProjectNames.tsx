import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, type ReactNode } from "react";
import { allPages, api } from "../api/client";
import { CommitNames } from "../format/commitNames";
import { CommitNamesContext } from "./useCommitNames";

interface Props {
  project?: string;
  children: (isLoading: boolean) => ReactNode;
}

/** Gives `useCommitNames` its names. */
export function ProjectNames({ project, children }: Props) {
  const { data, isLoading } = useQuery({
    queryKey: ["commit names", project],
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
  });
  const names = useMemo(() => new CommitNames(data), [data]);
  return (
    <CommitNamesContext.Provider value={names}>{children(isLoading)}</CommitNamesContext.Provider>
  );
}
