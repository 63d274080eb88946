import { describeMeasurement, describeScale } from "../../series/identity";
import { withStyles, type StyleOf, type VariantStyle } from "../../series/variantStyles";
import type { Change, FailedCommit, HistoryPoint, Measurement, Series } from "../../api/types";
import { groupBy, type Group } from "../../groupBy";
import { MAX_MARKERS } from "../drawing";

export interface History {
  series: Series;
  points: HistoryPoint[];
  changes: Change[];
  failures?: FailedCommit[];
  isMuted?: boolean;
}

/** The changes of one alert at one commit. `index` is that commit's place on the axis. */
export interface Mark {
  index: number;
  changes: Group<Change>;
}

export interface Segment {
  side: "before" | "after";
  value: number;
  isUpper: boolean;
  from: number;
  to: number;
}

/** One point for each commit that any of the histories measured, in git's order. */
export function measuredCommits<Point extends Pick<HistoryPoint, "commit" | "position">>(
  histories: Point[][],
): Point[] {
  return groupBy(histories.flat(), (point) => point.commit)
    .map(([first]) => first)
    .sort((a, b) => a.position - b.position);
}

/** The commits on the axis: those with a value, and those at which a series failed. */
export const commitsOf = (histories: History[]) =>
  measuredCommits<Pick<HistoryPoint, "commit" | "position" | "subject">>([
    ...histories.map(({ points }) => points),
    ...histories.map(({ failures = [] }) =>
      failures.map((each) => ({ ...each, subject: each.status })),
    ),
  ]);

export function marksOf(changes: Change[], commits: string[]): Mark[] {
  return groupBy(changes, (change) => `${change.alert_id} ${change.bad_commit}`)
    .map((alike) => ({ index: commits.indexOf(alike[0].bad_commit), changes: alike }))
    .filter((mark) => mark.index >= 0)
    .sort((a, b) => a.index - b.index);
}

/** The segments before and after a change point. Each extends to the next change point. */
export function segmentsOf(change: Change, marks: Mark[], commits: string[]): Segment[] {
  const step = commits.indexOf(change.bad_commit);
  // A stall's values are means, which the chart does not draw.
  if (step < 1 || change.shape === "stall") return [];
  const start = marks.findLast((mark) => mark.index < step)?.index ?? 0;
  const end = marks.find((mark) => mark.index > step)?.index ?? commits.length;
  const rose = change.after > change.before;
  return [
    { side: "before", value: change.before, isUpper: !rose, from: start, to: step - 1 },
    { side: "after", value: change.after, isUpper: rose, from: step, to: end - 1 },
  ];
}

const COMMITS_BESIDE_A_CHANGE = 60;

/** The commits around a step in a long history, in all of which it could not be made out. */
export function rangeOf(
  change: Change,
  points: { commit: string }[],
): [number, number] | undefined {
  const step = points.findIndex(({ commit }) => commit === change.bad_commit);
  if (step < 0 || change.shape === "drift" || points.length <= MAX_MARKERS) return undefined;
  return [
    Math.max(step - COMMITS_BESIDE_A_CHANGE, 0),
    Math.min(step + COMMITS_BESIDE_A_CHANGE, points.length - 1),
  ];
}

/** An event at a commit of the branch, whether or not that commit was measured. */
export interface CommitAnnotation {
  kind: "same code" | "release" | "machine" | "machine note" | "note" | "failure";
  position: number;
  label: string;
  details: string[];
  url?: string;
}

export interface Line extends History {
  name: string;
  style: VariantStyle;
}

const NAME_PARTS: ((series: Series) => string)[] = [
  describeMeasurement,
  describeScale,
  (series) => series.machine,
  (series) => series.config,
];

/** Each is named by its variant, and by whatever else differs among them. */
export function named(histories: History[], styleOf: StyleOf): Line[] {
  const parts = NAME_PARTS.filter(
    (part) => new Set(histories.map(({ series }) => part(series))).size > 1,
  );
  const lines = histories.map((history) => {
    const { series, isMuted } = history;
    const name = [series.variant, ...parts.map((part) => part(series))].join(", ");
    return { ...history, variant: series.variant, name: isMuted ? `${name} (muted)` : name };
  });
  return withStyles(lines, styleOf);
}

/** For one value axis. Mixed units all start from 1. */
export function linesOf(histories: Group<History>, styleOf: StyleOf): Line[] {
  const [{ series: first }] = histories;
  const isMixed = histories.some(
    ({ series }) => series.unit !== first.unit || series.better !== first.better,
  );
  return named(histories, styleOf).map((line) => (isMixed ? { ...line, ...relative(line) } : line));
}

function relative({ series, points, changes }: History): History {
  const start = points[0]?.value || 1;
  const speed = (value: number) => (series.better === "higher" ? value / start : start / value);
  const scaled = <Point extends Measurement>(point: Point): Point => {
    const ends = [speed(point.low), speed(point.high)];
    return { ...point, value: speed(point.value), low: Math.min(...ends), high: Math.max(...ends) };
  };
  return {
    series: { ...series, unit: "× the first speed", better: "higher" },
    changes,
    points: points.map((point) => ({
      ...scaled(point),
      by_node_kind: point.by_node_kind?.map(scaled),
    })),
  };
}
