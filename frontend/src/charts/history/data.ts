import { describeMeasurement, describeScale } from "../../series/identity";
import { alternative, type StyleOf, type VariantStyle } from "../../series/variantStyles";
import type { Change, HistoryPoint, Series } from "../../api/types";
import { groupBy, type Group } from "../../groupBy";

export interface History {
  series: Series;
  points: HistoryPoint[];
  changes: Change[];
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
export function measuredCommits(histories: HistoryPoint[][]): HistoryPoint[] {
  return groupBy(histories.flat(), (point) => point.commit)
    .map(([first]) => first)
    .sort((a, b) => a.position - b.position);
}

export function marksOf(changes: Change[], commits: string[]): Mark[] {
  return groupBy(changes, (change) => `${change.alert_id} ${change.bad_commit}`)
    .map((alike) => ({ index: commits.indexOf(alike[0].bad_commit), changes: alike }))
    .filter((mark) => mark.index >= 0)
    .sort((a, b) => a.index - b.index);
}

/** The segments before and after a change point. Each extends to the next change point. */
export function segmentsOf(change: Change, marks: Mark[], commits: string[]): Segment[] {
  const step = commits.indexOf(change.bad_commit);
  if (step < 1) return [];
  const start = marks.findLast((mark) => mark.index < step)?.index ?? 0;
  const end = marks.find((mark) => mark.index > step)?.index ?? commits.length;
  const rose = change.after > change.before;
  return [
    { side: "before", value: change.before, isUpper: !rose, from: start, to: step - 1 },
    { side: "after", value: change.after, isUpper: rose, from: step, to: end - 1 },
  ];
}

/** An event at a commit of the branch, whether or not that commit was measured. */
export interface CommitAnnotation {
  kind: "release" | "machine" | "note" | "failure";
  position: number;
  label: string;
  details: string[];
  url?: string;
}

export interface Line extends History {
  name: string;
  style: VariantStyle;
}

/** Each is named by what sets it apart from the first. Mixed units all start from 1. */
export function linesOf(histories: Group<History>, styleOf: StyleOf): Line[] {
  const [{ series: first }] = histories;
  const isMixed = histories.some(
    ({ series }) => series.unit !== first.unit || series.better !== first.better,
  );
  return histories.map((history, index) => {
    const { series } = history;
    const differences = [
      describeMeasurement(series) !== describeMeasurement(first) && describeMeasurement(series),
      describeScale(series) !== describeScale(first) && describeScale(series),
      series.machine !== first.machine && series.machine,
      series.config !== first.config && series.config,
    ];
    const earlier = histories
      .slice(0, index)
      .filter((history) => history.series.variant === series.variant);
    return {
      ...(isMixed ? relative(history) : history),
      name: [series.variant, ...differences].filter(Boolean).join(", "),
      style: alternative(styleOf(series.variant), earlier.length),
    };
  });
}

function relative({ series, points, changes }: History): History {
  const start = points[0]?.value || 1;
  const speed = (value: number) => (series.better === "higher" ? value / start : start / value);
  return {
    series: { ...series, unit: "× the first speed", better: "higher" },
    changes,
    points: points.map((point) => {
      const ends = [speed(point.low), speed(point.high)];
      return {
        ...point,
        value: speed(point.value),
        low: Math.min(...ends),
        high: Math.max(...ends),
      };
    }),
  };
}
