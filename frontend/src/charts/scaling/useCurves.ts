import { useQueries } from "@tanstack/react-query";
import { combine, type Loadable } from "../../api/combine";
import { scalingQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { sameMeasurement } from "../../series/facets";
import { useProject } from "../../shell/useProject";
import { curvesOf, type Curve } from "./data";

/** The curves of every variant that measures what `like` does. */
export function useCurves(like: Series, commit: string, base?: string): Loadable<Curve[]> {
  const project = useProject();
  const commits = base ? [commit, base] : [commit];
  const query = useQueries({
    queries: commits.map((hash) => scalingQuery(project, like, hash)),
    combine,
  });
  const [after, before = []] = (query.data ?? []).map((points) =>
    points.filter((point) => sameMeasurement(point.series, like)),
  );
  return { ...query, data: after && curvesOf(after, before) };
}
