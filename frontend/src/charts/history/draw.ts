import { drawAnnotations, failuresOf } from "./annotations";
import type { Annotations, Shape } from "plotly.js";
import { alertUrl, runUrl } from "../../routes";
import type { Change } from "../../api/types";
import { clipped } from "../../format/text";
import { formatValue } from "../../format/units";
import type { Group } from "../../groupBy";
import { IDENTITY_COLUMNS, identityCells } from "../../series/identity";
import { symbolOf, type StyleOf } from "../../series/variantStyles";
import {
  baseLayout,
  commitAxis,
  MAX_MARKERS,
  type Trace,
  measuredTrace,
  measurementLines,
  type Drawing,
} from "../drawing";
import { escapeLabel, hoverBox } from "../escape";
import type { Theme } from "../theme";
import { rangeAround, valueAxis, type ValueAxis } from "../valueAxis";
import {
  segmentsOf,
  linesOf,
  type CommitAnnotation,
  type Line,
  marksOf,
  commitsOf,
  type History,
  type Segment,
  type Mark,
} from "./data";
import { splitByNodeKind, type KindLine } from "./nodeKinds";
import type { CommitNames } from "../../format/commitNames";

export interface HistoryView {
  project: string;
  histories: Group<History>;
  styleOf: StyleOf;
  /** Undefined for the main branch. */
  branch?: string;
  /** The change whose before and after values are drawn. */
  focus?: Change;
  annotations?: CommitAnnotation[];
  isByNodeKind?: boolean;
  drag?: "zoom" | "pan";
  /** The indices of the first and the last commit in view. */
  range?: [number, number];
  /** The run of a point that is ringed. */
  pickedRun?: string;
}

interface Overlay {
  line: Partial<Shape>;
  label: Partial<Annotations>;
}

const MARK_ROWS = 3;
const MARK_ROW_HEIGHT = 20;

export function drawHistory(view: HistoryView, theme: Theme, names: CommitNames): Drawing {
  const { project, histories, styleOf, focus, drag, annotations = [] } = view;
  const whole = linesOf(histories, styleOf);
  const lines: KindLine[] = view.isByNodeKind ? splitByNodeKind(whole).lines : whole;
  // A series is as crowded as its kinds of node are together.
  const crowdOf = ({ series }: Line) =>
    whole.find((line) => line.series === series)?.points.length ?? 0;
  const like = (lines[0] ?? histories[0]).series;
  const measured = commitsOf(histories);
  const commits = measured.map((at) => at.commit);
  const inView = new Set(view.range ? commits.slice(view.range[0], view.range[1] + 1) : commits);
  const shown = lines.flatMap(({ points }) => points.filter(({ commit }) => inView.has(commit)));
  const axis = valueAxis(
    like,
    shown.map((point) => point.value),
  );
  const marks = marksOf(
    whole.flatMap((line) => line.changes),
    commits,
  );
  const [first, last] = view.range ?? [0, commits.length - 1];
  const segments = (focus ? segmentsOf(focus, marks, commits) : [])
    .map((each) => ({ ...each, from: Math.max(each.from, first), to: Math.min(each.to, last) }))
    .filter(({ from, to }) => from <= to);
  const overlays = [
    ...marks.map((mark, turn) =>
      drawMark(mark, turn % MARK_ROWS, first + 0.8 * (last - first + 1), project, theme, names),
    ),
    ...segments.map((segment) => drawSegment(segment, like.unit, axis, theme)),
  ];
  const traces = lines.map((line) => ({
    ...measuredTrace(line.name, line.points, line.style, axis, crowdOf(line)),
    ...(line.isJoined === false && unjoined(line)),
    x: line.points.map((point) => point.commit),
    customdata: line.points.map((point) => runUrl(point.run_ids.at(-1) ?? "")),
    hovertext: line.points.map((point) =>
      hoverBox([
        names.describe(point.commit, point.subject, 60),
        clipped(whole.find(({ series }) => series === line.series)?.name ?? "", 60),
        clipped(point.node_kind ?? "", 80),
        ...measurementLines(point, like.unit),
      ]),
    ),
  }));
  const layout = baseLayout(
    theme,
    { ...commitAxis(commits, names, view.range), fixedrange: !drag },
    axis,
  );
  const events = drawAnnotations(
    [...annotations, ...failuresOf(whole, names)],
    measured.map((point) => point.position),
    theme,
  );
  return {
    rows: () => [
      ["series", "commit", axis.title, ...IDENTITY_COLUMNS],
      ...lines.flatMap(({ name, series, points }) =>
        points
          .filter(({ commit }) => inView.has(commit))
          .map(({ commit, value }) => [
            name,
            names.revision(commit),
            value / axis.unit.size,
            ...identityCells(series),
          ]),
      ),
    ],
    traces: [
      ...traces,
      ...lines.flatMap((line) => drawSpread(line, crowdOf(line), axis)),
      ...drawRing(lines, view.pickedRun, axis, theme),
    ],
    layout: {
      ...layout,
      xaxis: { ...layout.xaxis, anchor: "free", position: 0 },
      yaxis: {
        ...layout.yaxis,
        domain: [events.band, 1],
        ...(view.range && shown.length > 0 && { range: rangeAround(shown, axis) }),
      },
      dragmode: drag ?? false,
      margin: { ...layout.margin, t: 8 + MARK_ROW_HEIGHT * Math.min(marks.length, MARK_ROWS) },
      shapes: [...overlays.map((overlay) => overlay.line), ...events.lines],
      annotations: [...overlays.map((overlay) => overlay.label), ...events.labels],
    },
  };
}

function drawRing(lines: Line[], run: string | undefined, { unit }: ValueAxis, theme: Theme) {
  const picked = lines.flatMap(({ points }) =>
    points.filter(({ run_ids: runs }) => run && runs.includes(run)),
  );
  return picked.slice(0, 1).map<Trace>(({ commit, value }) => ({
    type: "scatter",
    mode: "markers",
    name: "picked",
    x: [commit],
    y: [value / unit.size],
    marker: { symbol: "circle-open", size: 20, color: theme.ink, line: { width: 2 } },
    hoverinfo: "skip",
    showlegend: false,
  }));
}

const unjoined = ({ style }: Line): Trace => ({
  mode: "markers",
  marker: { color: style.colour, symbol: symbolOf(style), size: 5 },
});

/** A band, where there are too many points for each to have a bar. */
function drawSpread(
  { points, style, isJoined }: KindLine,
  crowd: number,
  { unit }: ValueAxis,
): Trace[] {
  if (crowd <= MAX_MARKERS || isJoined === false || points.every((point) => point.launches === 1))
    return [];
  const back = points.toReversed();
  return [
    {
      type: "scatter",
      mode: "none",
      fill: "toself",
      fillcolor: `${style.colour}30`,
      x: [...points, ...back].map((point) => point.commit),
      y: [...points.map((point) => point.high), ...back.map((point) => point.low)].map(
        (value) => value / unit.size,
      ),
      hoverinfo: "skip",
      showlegend: false,
    },
  ];
}

function drawMark(
  mark: Mark,
  row: number,
  nearEdge: number,
  project: string,
  theme: Theme,
  names: CommitNames,
): Overlay {
  const [change, ...others] = mark.changes;
  const color = change.kind === "regression" ? theme.bad : theme.good;
  const ofStall = change.kind === "regression" ? "stalls" : "fewer stalls";
  const ofOne = change.shape === "stall" ? ofStall : change.change;
  const size = (others.length === 0 && ofOne) || change.kind;
  const x = mark.index;
  const label = {
    name: alertUrl(project, change.alert_id),
    text: escapeLabel(`${names.show(change.bad_commit)} ${size}`),
    hovertext: "Open the alert",
    captureevents: true,
    x,
    xanchor: x > nearEdge ? "right" : "center",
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

function drawSegment(segment: Segment, unit: string, axis: ValueAxis, theme: Theme): Overlay {
  const y = segment.value / axis.unit.size;
  const [x0, x1] = [segment.from - 0.5, segment.to + 0.5];
  const isBefore = segment.side === "before";
  const line = { color: theme.muted, width: 1.5, dash: "dot" } as const;
  return {
    line: { type: "line", layer: "below", x0, x1, y0: y, y1: y, line },
    label: {
      text: escapeLabel(`${segment.side} ${formatValue(segment.value, unit)}`),
      // At the end away from the change point, which may be too near the edge to leave room.
      x: isBefore ? x0 : x1,
      xanchor: isBefore ? "left" : "right",
      yanchor: segment.isUpper ? "bottom" : "top",
      yshift: segment.isUpper ? 8 : -8,
      // On a log axis Plotly places annotations, unlike shapes, by the exponent.
      y: axis.logarithmic ? Math.log10(y) : y,
      showarrow: false,
      font: { color: theme.ink },
    },
  };
}
