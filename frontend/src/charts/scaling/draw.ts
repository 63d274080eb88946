import type { Series } from "../../api/types";
import { clipped } from "../../format/text";
import { describeScale, IDENTITY_COLUMNS, identityCells } from "../../series/identity";
import { withStyles, type StyleOf } from "../../series/variantStyles";
import {
  axisTitle,
  baseLayout,
  measuredTrace,
  measurementLines,
  type Drawing,
  type Trace,
} from "../drawing";
import { hoverBox } from "../escape";
import type { Theme } from "../theme";
import { valueAxis } from "../valueAxis";
import { countsOf, idealAt, pointsOf, type Scale, type Scaling, type Curve } from "./data";
import type { CommitNames } from "../../format/commitNames";

export interface ScalingView {
  /** Any series of the measurement. */
  like: Series;
  curves: Curve[];
  scale: Scale;
  commit: string;
  base?: string;
  styleOf: StyleOf;
  /** Draws perfect scaling of this kind, on log axes. */
  ideal?: Scaling;
  /** Draws a line at 1. */
  isRatio?: boolean;
  /** What the values are relative to, and what is left out. */
  notes?: string[];
}

export function drawScaling(view: ScalingView, theme: Theme, names: CommitNames): Drawing {
  const { like, curves, scale, commit, base, styleOf, ideal, isRatio } = view;
  const values = pointsOf(curves).map((point) => point.value);
  const counts = countsOf(curves, scale);
  const ideals = curves.flatMap(({ after: [first], place }) =>
    first && ideal && !place
      ? [counts.map((count) => idealAt(count / first.series[scale], first, ideal))]
      : [],
  );
  const axis = valueAxis(like, [...values, ...ideals.flat()], ideal && 0);
  const guides = (isRatio ? [counts.map(() => 1)] : ideals).map<Trace>((line) => ({
    type: "scatter",
    mode: "lines",
    x: counts,
    y: line.map((value) => value / axis.unit.size),
    line: { color: theme.muted, width: 1, dash: "dot" },
    hoverinfo: "skip",
    showlegend: false,
  }));

  const styled = withStyles(curves, styleOf);
  const lines = [
    ...(base ? styled.map((curve) => ({ ...curve, points: curve.before, hash: base })) : []),
    ...styled.map((curve) => ({ ...curve, points: curve.after, hash: commit })),
  ];
  const traceOf = ({ name, style, points, hash }: (typeof lines)[number]): Trace => ({
    ...measuredTrace(base ? `${name}, ${names.show(hash)}` : name, points, style, axis),
    x: points.map((point) => point.series[scale]),
    hovertext: points.map((point) =>
      hoverBox([
        clipped(name, 60),
        `${names.show(hash)}, ${describeScale(point.series)}`,
        ...measurementLines(point, like.unit),
      ]),
    ),
  });
  // A line that has dashes of its own keeps them, since they tell it from the others.
  const faint = (trace: Trace): Trace => ({
    ...trace,
    line: { ...trace.line, dash: trace.line?.dash === "solid" ? "dash" : trace.line?.dash },
    opacity: 0.5,
  });
  const traces = lines.map((line) => (line.hash === base ? faint(traceOf(line)) : traceOf(line)));
  const rows = () => [
    ["series", "commit", axis.title, ...IDENTITY_COLUMNS],
    ...lines.flatMap(({ name, hash, points }) =>
      points.map(({ value, series }) => [
        name,
        names.revision(hash),
        value / axis.unit.size,
        ...identityCells(series),
      ]),
    ),
  ];

  // With ticks at the measured counts, each doubling is one even step.
  const layout = baseLayout(
    theme,
    {
      type: "log",
      tickvals: counts,
      ticktext: counts.map(String),
      title: axisTitle(scale),
    },
    axis,
  );
  // From zero, so that noise between counts does not look like a trend.
  const yaxis = { ...layout.yaxis, rangemode: "tozero" } as const;
  return { traces: [...guides, ...traces], rows, layout: { ...layout, yaxis } };
}
