import type { Layout } from "plotly.js";
import type { Launch, Series } from "../../api/types";
import type { CommitNames } from "../../format/commitNames";
import { clipped, counted } from "../../format/text";
import { formatValue } from "../../format/units";
import { groupBy } from "../../groupBy";
import { runUrl } from "../../routes";
import { COLOURS, symbolOf } from "../../series/variantStyles";
import { axisTitle, bareAxis, baseLayout, commitAxis, frame } from "../drawing";
import type { Drawing, Trace } from "../drawing";
import { escapeLabel, hoverBox } from "../escape";
import type { LegendEntry } from "../Figure";
import { legendEntryOf } from "../history/nodeKinds";
import type { Theme } from "../theme";
import { valueAxis } from "../valueAxis";
import { byCommit, hasFailed, inColumns, thinned } from "./data";

export interface LaunchesView {
  series: Series;
  launches: Launch[];
  /** A dashed line goes before this commit. */
  commit: string;
  /** Those that the series' history colours, in its order. */
  nodeKinds?: string[];
}

export const MOST_SAMPLES = 100;
const COLUMN_WIDTH = 6;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

const PLAIN = { name: "samples", style: { colour: COLOURS[0] as string, shape: 0 } };

const entryOf = (launch: Launch, { nodeKinds = [] }: LaunchesView): LegendEntry =>
  nodeKinds.length > 0 ? legendEntryOf(launch.node_kind, nodeKinds) : PLAIN;

export const legendOf = (view: LaunchesView): LegendEntry[] =>
  groupBy(
    view.launches
      .filter(({ samples }) => samples.length > 0)
      .map((launch) => entryOf(launch, view)),
    ({ name }) => name,
  ).flatMap(([entry]) => (entry === PLAIN ? [] : entry));

/** A strip of samples for each launch. */
export function drawSamples(view: LaunchesView, theme: Theme, names: CommitNames): Drawing {
  const { series, launches, commit } = view;
  const columns = inColumns(launches);
  const dots = columns.flatMap((column) =>
    thinned(column.launch.samples, MOST_SAMPLES).map((value, index, all) => ({
      ...column,
      value,
      x: column.x + (all.length > 1 ? 0.5 * (((index * GOLDEN_RATIO) % 1) - 0.5) : 0),
    })),
  );
  const axis = valueAxis(
    series,
    dots.map(({ value }) => value),
  );
  const timed = columns.filter(({ launch }) => launch.value !== null);
  const failed = columns.filter(({ launch }) => hasFailed(launch));
  const commits = groupBy(columns, ({ launch }) => launch.commit);
  const end = (columns.at(-1)?.x ?? 0) + 1;
  const layout = baseLayout(
    theme,
    {
      range: [-1, end],
      tickvals: commits.map((own) => own[0].x + (own.length - 1) / 2),
      ticktext: commits.map(([{ launch }]) => escapeLabel(names.show(launch.commit))),
      title: axisTitle("launches of each commit, oldest first"),
      showgrid: false,
    },
    axis,
  );
  const first = columns.find(({ launch }) => launch.commit === commit);
  const failures: Trace = {
    ...markers("failed", failed, series, names),
    y: failed.map(() => 0),
    yaxis: "y2",
    marker: { symbol: "x", size: 10, color: theme.bad },
  };
  return {
    minWidth: COLUMN_WIDTH * end,
    rows: () => [
      ["commit", "run", "status", "node kind", axis.title],
      ...launches.flatMap(({ commit, run_id, status, node_kind, samples }) =>
        (samples.length > 0 ? samples.map((value) => value / axis.unit.size) : [""]).map(
          (value) => [names.revision(commit), run_id, status, node_kind, value],
        ),
      ),
    ],
    traces: [
      ...groupBy(dots, ({ launch }) => entryOf(launch, view).name).map((own) => {
        const { name, style } = entryOf(own[0].launch, view);
        const symbol = own.map(({ launch }) =>
          launch.disturbed || launch.oversubscribed ? `${symbolOf(style)}-open` : symbolOf(style),
        );
        return {
          ...markers(escapeLabel(name), own, series, names),
          y: own.map(({ value }) => value / axis.unit.size),
          marker: { color: style.colour, size: 7, symbol },
        };
      }),
      {
        ...markers("median", timed, series, names),
        y: timed.map(({ launch }) => (launch.value ?? 0) / axis.unit.size),
        marker: {
          symbol: "line-ew",
          size: end > 12 ? 9 : 28,
          line: { color: theme.ink, width: 2 },
        },
      },
      ...(failed.length > 0 ? [failures] : []),
    ],
    layout: {
      ...layout,
      // Failures get a row of their own above the values, where none is taken for a timing.
      yaxis: { ...layout.yaxis, domain: [0, failed.length > 0 ? 0.88 : 1] },
      yaxis2: { ...bareAxis(theme), domain: [0.9, 1], tickvals: [0], ticktext: ["failed"] },
      shapes: first && first.x > 0 ? divider(first.x - 1, theme) : [],
    },
  };
}

/** A stack for each commit, with its failed launches at the bottom. */
export function drawOutcomes(view: LaunchesView, theme: Theme, names: CommitNames): Drawing {
  const { series, launches, commit } = view;
  const stacks = byCommit(launches);
  const commits = stacks.map(([launch]) => launch.commit);
  const cells = stacks.flatMap((own) =>
    own
      .map((launch, index) => ({ launch, number: index + 1, x: launch.commit }))
      .sort((a, b) => Number(hasFailed(b.launch)) - Number(hasFailed(a.launch)))
      .map((cell, index) => ({ ...cell, y: index + 1 })),
  );
  const tallest = Math.max(1, ...stacks.map((own) => own.length));
  const trace = (name: string, marker: Trace["marker"]): Trace => {
    const own = cells.filter(({ launch }) => hasFailed(launch) === (name === "failed"));
    return { ...markers(name, own, series, names), y: own.map(({ y }) => y), marker };
  };
  return {
    height: Math.min(130 + 20 * tallest, 400),
    minWidth: COLUMN_WIDTH * commits.length,
    rows: () => [
      ["commit", "run", "status"],
      ...launches.map((launch) => [names.revision(launch.commit), launch.run_id, launch.status]),
    ],
    traces: [
      trace("passed", { symbol: "circle", size: 4, color: theme.muted }),
      trace("failed", { symbol: "x", size: 8, color: theme.bad }),
    ],
    layout: {
      ...frame(theme),
      xaxis: { ...bareAxis(theme), showline: true, ...commitAxis(commits, names) },
      yaxis: {
        ...bareAxis(theme),
        title: axisTitle("launches"),
        range: [0.4, tallest + 0.6],
        dtick: Math.ceil(tallest / 6),
        showgrid: false,
      },
      shapes: commits.includes(commit) ? divider(commits.indexOf(commit) - 0.5, theme) : [],
    },
  };
}

function markers(
  name: string,
  points: { launch: Launch; number: number; x: number | string; value?: number }[],
  { unit }: Series,
  names: CommitNames,
): Trace {
  return {
    type: "scatter",
    mode: "markers",
    name,
    x: points.map(({ x }) => x),
    customdata: points.map(({ launch }) => runUrl(launch.run_id)),
    hoverinfo: "text",
    hovertext: points.map(({ launch, number, value }) =>
      hoverBox([
        `${names.show(launch.commit)}, launch ${number}: ${launch.status}`,
        value === undefined ? "" : formatValue(value, unit),
        launch.value === null ? "" : `median ${formatValue(launch.value, unit)}`,
        launch.samples.length > 0 ? counted(launch.samples.length, "sample") : "",
        clipped(launch.node_kind ?? "", 80),
      ]),
    ),
  };
}

function divider(x: number, theme: Theme): Layout["shapes"] {
  const line = { color: theme.muted, width: 1, dash: "dash" } as const;
  return [{ type: "line", layer: "below", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line }];
}
