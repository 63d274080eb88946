import { describeParams, paramsKey, type Measured } from "./identity";

/** One field by which series are picked. */
export interface Facet {
  /** The name of its query parameter. */
  name: string;
  label: string;
  valueOf: (series: Measured) => string;
  /** What a person reads, where that is not the value itself. */
  describe?: (series: Measured) => string;
  /** Any number of values can be picked, and none means all. */
  multiple?: boolean;
  /** Rarely differs between series, so it is shown only when it does. */
  tieBreaker?: boolean;
  /** The value to use when the URL has none. By default, the first. */
  prefer?: "last" | "most variants";
}

const field = (name: Exclude<keyof Measured, "params">, label: string): Facet => ({
  name,
  label,
  valueOf: (series) => String(series[name]),
});

/** Series that agree in all of these can share a value axis. */
const MEASUREMENT_FACETS: Facet[] = [
  field("machine", "Machine"),
  field("config", "Config"),
  field("benchmark", "Benchmark"),
  { ...field("metric", "Metric"), prefer: "most variants" },
  {
    name: "params",
    label: "Params",
    valueOf: (series) => paramsKey(series.params),
    describe: (series) => describeParams(series.params),
    prefer: "most variants",
  },
  { ...field("unit", "Unit"), tieBreaker: true },
  { ...field("better", "Better"), tieBreaker: true },
];

export const SCALING_FACETS: Facet[] = [
  ...MEASUREMENT_FACETS,
  { ...field("variant", "Variants"), multiple: true },
];

export const HISTORY_FACETS: Facet[] = [
  ...SCALING_FACETS,
  { ...field("ranks", "Ranks"), prefer: "last" },
  { ...field("nodes", "Nodes"), tieBreaker: true },
];

export const sameMeasurement = (a: Measured, b: Measured) =>
  MEASUREMENT_FACETS.every((facet) => facet.valueOf(a) === facet.valueOf(b));

export const queryParamsOf = (series: Measured, facets: Facet[]) =>
  new URLSearchParams(facets.map((facet) => [facet.name, facet.valueOf(series)]));

export const SINGLE_SERIES_FACETS = HISTORY_FACETS.map((facet) =>
  facet.multiple ? field("variant", "Variant") : facet,
);
