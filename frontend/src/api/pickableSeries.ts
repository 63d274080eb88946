import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { seriesQuery } from "./series";
import type { Failure, Series, Status } from "./types";

// A crash or a hang is reported under the metric "launch"; these two name the real metric.
const STATUSES: Status[] = ["unsupported", "wrong"];

const keyOf = ({ machine, config, benchmark, variant, metric, ranks }: Failure | Series) =>
  JSON.stringify([machine, config, benchmark, variant, metric, ranks]);

/**
 * The list of series also holds those that never had a value, and does not say which.
 * So the series that match a recent failure are each asked for one point.
 */
export const pickableSeriesQuery = (name: string) =>
  queryOptions({
    queryKey: ["pickable series", name],
    queryFn: async ({ client, signal }) => {
      const params = { path: { name }, query: { status: STATUSES } };
      const [all, failures] = await Promise.all([
        client.fetchQuery(seriesQuery(name)),
        bodyOf(api.GET("/api/v1/projects/{name}/failures", { params, signal })),
      ]);
      const suspects = new Set(failures.items.map(keyOf));
      const isPickable = await Promise.all(
        all.map(async (series) => !suspects.has(keyOf(series)) || hasValue(series, signal)),
      );
      return { all, pickable: all.filter((_, index) => isPickable[index]) };
    },
  });

async function hasValue({ id }: Series, signal: AbortSignal): Promise<boolean> {
  const params = { path: { id }, query: { limit: 1 } };
  const page = await bodyOf(api.GET("/api/v1/series/{id}/history", { params, signal }));
  return page.items.length > 0;
}
