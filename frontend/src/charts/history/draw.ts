import type { Annotations, Shape } from "plotly.js";
import { alertAddress, runAddress } from "../../addresses";
import type { Change } from "../../api/types";
import { clipped, shortHash } from "../../format/text";
import { formatChange, formatValue } from "../../format/units";
import type { Group } from "../../groupBy";
import type { StyleOf } from "../../series/variantStyles";
import { axisTitle, baseLayout, measuredTrace, measurementLines, type Drawing } from "../drawing";
import { escapeLabel, hoverBox } from "../escape";
import type { Theme } from "../theme";
import { valueAxis, type ValueAxis } from "../valueAxis";
import { levelsOf, marksOf, measuredCommits, type History, type Level, type Mark } from "./data";

export interface HistoryView {
  project: string;
  histories: Group<History>;
  styleOf: StyleOf;
  /** The change whose levels are drawn. */
  focus?: Change;
}

interface Overlay {
  line: Partial<Shape>;
  label: Partial<Annotations>;
}

const MARK_ROWS = 3;
const MARK_ROW_HEIGHT = 20;

export function drawHistory(view: HistoryView, theme: Theme): Drawing {
  const { project, histories, styleOf, focus } = view;
  const commits = measuredCommits(histories.map(({ points }) => points)).map((at) => at.commit);
  const values = histories.flatMap(({ points }) => points.map((point) => point.value));
  const axis = valueAxis(histories[0].series, values);
  const changes = histories.flatMap((history) => history.changes);
  const marks = marksOf(changes, commits);
  const levels = focus ? levelsOf(focus, marks, commits) : [];
  const overlays = [
    ...marks.map((mark, turn) => drawMark(mark, turn % MARK_ROWS, commits.length, project, theme)),
    ...levels.map((level) => drawLevel(level, histories[0].series.unit, axis, theme)),
  ];

  const traces = histories.map(({ series, points }) => ({
    ...measuredTrace(series.variant, points, styleOf(series.variant), axis),
    x: points.map((point) => point.commit),
    customdata: points.map((point) => runAddress(point.run_ids.at(-1) ?? "")),
    hovertext: points.map((point) =>
      hoverBox([
        `${shortHash(point.commit)} ${clipped(point.subject, 60)}`,
        clipped(series.variant, 60),
        ...measurementLines(point, series.unit),
      ]),
    ),
  }));

  const layout = baseLayout(
    theme,
    {
      // Left to guess, Plotly takes a hash such as 1234e56 for a number.
      type: "category",
      categoryorder: "array",
      categoryarray: commits,
      // @ts-expect-error The typings mistake this map for a tick step.
      labelalias: Object.fromEntries(commits.map((hash) => [hash, shortHash(hash)])),
      range: [-0.5, commits.length - 0.5],
      title: axisTitle("measured commits, oldest first"),
      tickangle: -45,
      nticks: 12,
      showgrid: false,
    },
    axis,
  );
  return {
    traces,
    layout: {
      ...layout,
      margin: { ...layout.margin, t: 8 + MARK_ROW_HEIGHT * Math.min(marks.length, MARK_ROWS) },
      shapes: overlays.map((overlay) => overlay.line),
      annotations: overlays.map((overlay) => overlay.label),
    },
  };
}

function drawMark(mark: Mark, row: number, span: number, project: string, theme: Theme): Overlay {
  const [change, ...others] = mark.changes;
  const color = change.kind === "regression" ? theme.bad : theme.good;
  const size = others.length === 0 ? formatChange(change.before, change.after) : change.kind;
  const x = mark.index;
  const label = {
    name: alertAddress(project, change.alert_id),
    text: escapeLabel(`${shortHash(change.bad_commit)} ${size}`),
    hovertext: "Open the alert",
    captureevents: true,
    x,
    xanchor: x > 0.8 * span ? "right" : "center",
    y: 1,
    yref: "paper",
    yanchor: "bottom",
    yshift: row * MARK_ROW_HEIGHT,
    showarrow: false,
    font: { color },
  } as const;
  const line = { color, width: 1, dash: "dash" } as const;
  return {
    line: { type: "line", layer: "below", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line },
    label,
  };
}

function drawLevel(level: Level, unit: string, axis: ValueAxis, theme: Theme): Overlay {
  const y = level.value / axis.unit.size;
  const [x0, x1] = [level.from - 0.5, level.to + 0.5];
  const isBefore = level.side === "before";
  const line = { color: theme.muted, width: 1.5, dash: "dot" } as const;
  return {
    line: { type: "line", layer: "below", x0, x1, y0: y, y1: y, line },
    label: {
      text: escapeLabel(`${level.side} ${formatValue(level.value, unit)}`),
      // At the level's far end from the step, which may be too near the edge to leave room.
      x: isBefore ? x0 : x1,
      xanchor: isBefore ? "left" : "right",
      yanchor: level.isUpper ? "bottom" : "top",
      yshift: level.isUpper ? 8 : -8,
      // On a log axis Plotly places annotations, unlike shapes, by the exponent.
      y: axis.logarithmic ? Math.log10(y) : y,
      showarrow: false,
      font: { color: theme.ink },
    },
  };
}
