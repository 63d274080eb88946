import type { Series } from "../api/types";
import { counted, formatJson } from "../format/text";

/** What identifies a series, which a run's result knows too. */
export type Measured = Omit<Series, "id" | "label">;

/** A launch that dies before it measures anything reports under the metric "launch". */
export const carriesValues = ({ metric }: Pick<Series, "metric">) => metric !== "launch";

const sortedEntries = (params: Series["params"]) =>
  Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1));

/** JSON that does not depend on the order of the keys. */
export function paramsKey(params: Series["params"]): string {
  return JSON.stringify(params, (_, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(sortedEntries(value as Series["params"]))
      : value,
  );
}

export const describeParams = (params: Series["params"]) =>
  sortedEntries(params)
    .map(([name, value]) => `${name}=${formatJson(value)}`)
    .join(", ");

export function describeMeasurement({
  benchmark,
  metric,
  params,
}: Pick<Series, "benchmark" | "metric" | "params">): string {
  const described = describeParams(params);
  return `${benchmark} ${metric}${described && ` (${described})`}`;
}

export function describeScale({ ranks, nodes }: Pick<Series, "ranks" | "nodes">): string {
  return counted(ranks, "rank") + (nodes > 1 ? ` on ${counted(nodes, "node")}` : "");
}

export const describePlace = ({ machine, config }: Pick<Series, "machine" | "config">) =>
  `${machine} (${config})`;

/** For the context of a chart that may have several machines and configs. */
export function placesOf(series: Pick<Series, "machine" | "config">[]) {
  const all = (field: "machine" | "config") =>
    [...new Set(series.map((each) => each[field]))].join(", ");
  return { machine: all("machine"), config: all("config") };
}

export const describeSeries = (series: Series) => `${series.label} on ${describePlace(series)}`;

/** The columns by which a CSV file tells series apart. */
export const IDENTITY_COLUMNS = [
  "machine",
  "config",
  "benchmark",
  "metric",
  "params",
  "variant",
  "ranks",
  "nodes",
] as const;

export const identityCells = (series: Measured) =>
  IDENTITY_COLUMNS.map((name) =>
    name === "params" ? describeParams(series.params) : series[name],
  );
