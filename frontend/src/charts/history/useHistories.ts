import { useQueries, useQuery } from "@tanstack/react-query";
import { changesQuery } from "../../api/alerts";
import { combine, type Loadable } from "../../api/combine";
import { failedCommitsQuery, historyQuery, tunedSeriesQuery } from "../../api/series";
import type { Series } from "../../api/types";
import type { Group } from "../../groupBy";
import { useProject } from "../../shell/useProject";
import type { History } from "./data";

export function useHistories(picked: Group<Series>, branch?: string): Loadable<Group<History>> {
  const points = useQueries({ queries: picked.map(({ id }) => historyQuery(id, branch)), combine });
  const changes = useQueries({
    queries: picked.map(({ id }) => changesQuery("series", id, branch)),
    combine,
  });
  const failures = useQueries({
    queries: picked.map(({ id }) => failedCommitsQuery(id, branch)),
    combine,
  });
  const tuned = useQuery(tunedSeriesQuery(useProject())).data ?? [];
  const histories = picked.map((series, index) => ({
    series,
    points: points.data?.[index] ?? [],
    changes: changes.data?.[index] ?? [],
    failures: failures.data?.[index],
    isMuted: tuned.some(({ id, muted }) => muted && id === series.id),
  })) as Group<History>;
  return {
    data: points.data && changes.data && failures.data && histories,
    error: points.error ?? changes.error ?? failures.error,
    refetch: () => Promise.all([points.refetch(), changes.refetch(), failures.refetch()]),
  };
}
