import { useQueries } from "@tanstack/react-query";
import { combine, type Loadable } from "../../api/combine";
import { scalingQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { sameMeasurement } from "../../series/facets";
import { describePlace } from "../../series/identity";
import { useProject } from "../../shell/useProject";
import { curvesOf, type Curve, type Scale } from "./data";

/** Every variant's curve for the measurement of `like`, and of each series in `elsewhere`. */
export function useCurves(
  like: Series,
  commit: string,
  base?: string,
  elsewhere: Series[] = [],
  scale: Scale = "ranks",
): Loadable<Curve[]> {
  const project = useProject();
  const [places, commits] = [[like, ...elsewhere], base ? [commit, base] : [commit]];
  const query = useQueries({
    queries: places.flatMap((place) =>
      commits.map((hash, at) => scalingQuery(project, place, hash, at ? undefined : base)),
    ),
    combine,
  });
  const curves = places.flatMap((place, index) => {
    const [after = [], before = []] = (query.data ?? [])
      .slice(index * commits.length, (index + 1) * commits.length)
      .map((points) => points.filter((point) => sameMeasurement(point.series, place)));
    return curvesOf(after, before, scale).map((curve) =>
      index === 0
        ? curve
        : { ...curve, name: `${curve.name}, ${describePlace(place)}`, place: index },
    );
  });
  return { ...query, data: query.data && curves };
}
