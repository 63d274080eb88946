import type { ScalingPoint, Series } from "../../api/types";
import { clipped } from "../../format/text";
import { describeScale } from "../../series/identity";
import { alternative, type StyleOf } from "../../series/variantStyles";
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
import { idealAt, pointsOf, rankCounts, type Scaling, type Curve } from "./data";
import type { CommitNames } from "../../format/commitNames";

export interface ScalingView {
  /** Any series of the measurement. */
  like: Series;
  curves: Curve[];
  commit: string;
  base?: string;
  styleOf: StyleOf;
  /** Draws perfect scaling of this kind, on log axes. */
  ideal?: Scaling;
  /** Draws a line at 1. */
  isRatio?: boolean;
}

export function drawScaling(view: ScalingView, theme: Theme, names: CommitNames): Drawing {
  const { like, curves, commit, base, styleOf, ideal, isRatio } = view;
  const values = pointsOf(curves).map((point) => point.value);
  const ranks = rankCounts(curves);
  const ideals = curves.flatMap(({ after: [first], place }) =>
    first && ideal && !place ? [ranks.map((count) => idealAt(count, first, ideal))] : [],
  );
  const axis = valueAxis(like, [...values, ...ideals.flat()], ideal && 0);
  const guides = (isRatio ? [ranks.map(() => 1)] : ideals).map<Trace>((line) => ({
    type: "scatter",
    mode: "lines",
    x: ranks,
    y: line.map((value) => value / axis.unit.size),
    line: { color: theme.muted, width: 1, dash: "dot" },
    hoverinfo: "skip",
    showlegend: false,
  }));

  const traceOf = (curve: Curve, points: ScalingPoint[], hash: string): Trace => ({
    ...measuredTrace(
      curve.name,
      points,
      alternative(styleOf(curve.variant), curve.place ?? 0),
      axis,
    ),
    x: points.map((point) => point.series.ranks),
    hovertext: points.map((point) =>
      hoverBox([
        clipped(curve.name, 60),
        `${names.show(hash)}, ${describeScale(point.series)}`,
        ...measurementLines(point, like.unit),
      ]),
    ),
  });
  const dashed = (trace: Trace): Trace => ({
    ...trace,
    line: { ...trace.line, dash: "dash" },
    opacity: 0.7,
  });
  const before = base ? curves.map((curve) => dashed(traceOf(curve, curve.before, base))) : [];
  const after = curves.map((curve) => traceOf(curve, curve.after, commit));

  // With ticks at the measured rank counts, each doubling is one even step.
  const layout = baseLayout(
    theme,
    {
      type: "log",
      tickvals: ranks,
      ticktext: ranks.map(String),
      title: axisTitle("ranks"),
    },
    axis,
  );
  // From zero, so that noise between rank counts does not look like a trend.
  const yaxis = { ...layout.yaxis, rangemode: "tozero" } as const;
  return { traces: [...guides, ...before, ...after], layout: { ...layout, yaxis } };
}
