import type { Change, HistoryPoint, Measurement, ScalingPoint, Series } from "../api/types";
import type { Theme } from "../charts/theme";

export const MARKUP = '<a href="/x">y</a> %{x} &amp;';

export const THEME: Theme = {
  surface: "white",
  ink: "black",
  muted: "grey",
  rule: "silver",
  bad: "red",
  good: "green",
};

export const aSeries = (fields: Partial<Series> = {}): Series => ({
  id: 1,
  label: "rma shmem/rma put_latency (2 ranks)",
  machine: "cluster",
  config: "default",
  benchmark: "rma",
  variant: "shmem/rma",
  params: {},
  ranks: 2,
  nodes: 1,
  metric: "put_latency",
  unit: "s",
  better: "lower",
  ...fields,
});

export const aMeasurement = (value: number): Measurement => ({
  value,
  low: value,
  high: value,
  launches: 1,
  disturbed_launches: 0,
  oversubscribed: false,
});

export const aHistoryPoint = (commit: string, position: number, value = 1): HistoryPoint => ({
  ...aMeasurement(value),
  commit,
  commit_name: null,
  position,
  subject: "",
  committed_at: "2026-03-01T00:00:00Z",
  run_ids: [`first-of-${commit}`, `last-of-${commit}`],
  node_kind: null,
});

export const aScalingPoint = (series: Partial<Series>, value = 1): ScalingPoint => ({
  ...aMeasurement(value),
  series: aSeries(series),
});

export const aChange = (fields: Partial<Change>): Change => ({
  alert_id: 1,
  branch: null,
  series: aSeries(),
  kind: "regression",
  good_commit: "aaaa",
  bad_commit: "bbbb",
  before: 1,
  after: 2,
  change: "2× slower",
  shape: "step",
  interval: null,
  margin: 0,
  rate: null,
  node_kinds: [],
  evidence: 20,
  pooled: false,
  phase: null,
  level: null,
  control: false,
  environment_changes: {},
  ...fields,
});
