/** What every chart draws the same way. */
import type { Dash, Layout, LayoutAxis, PlotData } from "plotly.js";
import type { Measurement } from "../api/types";
import { counted } from "../format/text";
import { formatTick, formatValue } from "../format/units";
import { dashesOf, symbolOf, type VariantStyle } from "../series/variantStyles";
import { escapeLabel } from "./escape";
import type { Theme } from "./theme";
import type { ValueAxis } from "./valueAxis";
import type { CommitNames } from "../format/commitNames";

export type Trace = Partial<PlotData>;

export interface Drawing {
  traces: Trace[];
  layout: Partial<Layout>;
  /** In pixels, where the content decides it. */
  height?: number;
  /** In pixels. A narrower screen scrolls it. */
  minWidth?: number;
  /** For CSV, with the heading first. */
  rows: () => unknown[][];
}

export const axisTitle = (text: string) => ({
  text: escapeLabel(text),
  standoff: 10,
  font: { size: 12 },
});

// Each marker is a DOM element, and thousands make a chart slow.
export const MAX_MARKERS = 400;
const MARKERS_ON_A_CROWDED_LINE = 12;

export const bareAxis = (theme: Theme) => ({
  automargin: true,
  fixedrange: true,
  zeroline: false,
  gridcolor: theme.rule,
  linecolor: theme.rule,
});

export const frame = (theme: Theme): Partial<Layout> => ({
  paper_bgcolor: theme.surface,
  plot_bgcolor: theme.surface,
  font: { family: "system-ui, sans-serif", size: 12, color: theme.muted },
  margin: { t: 12, r: 12, b: 40, l: 48 },
  showlegend: false,
  dragmode: false,
  hovermode: "closest",
  hoverlabel: {
    align: "left",
    bgcolor: theme.surface,
    bordercolor: theme.muted,
    font: { family: "system-ui, sans-serif", color: theme.ink },
  },
});

export function baseLayout(theme: Theme, x: Partial<LayoutAxis>, y: ValueAxis): Partial<Layout> {
  const yaxis = {
    ...bareAxis(theme),
    type: y.logarithmic ? "log" : "linear",
    title: axisTitle(y.title),
    ticklabelstandoff: 4,
    exponentformat: "e",
    // Only beyond what a table writes out.
    minexponent: 9,
    separatethousands: true,
    ...(y.logarithmic && { tickvals: y.ticks, ticktext: y.ticks.map(formatTick) }),
  } as const;
  return { ...frame(theme), xaxis: { ...bareAxis(theme), showline: true, ...x }, yaxis };
}

export const commitAxis = (
  commits: string[],
  names: CommitNames,
  [from, to] = [0, commits.length - 1],
): Partial<LayoutAxis> => ({
  // Left to guess, Plotly takes a hash such as 1234e56 for a number.
  type: "category",
  categoryorder: "array",
  categoryarray: commits,
  // @ts-expect-error The typings mistake this map for a tick step.
  labelalias: Object.fromEntries(commits.map((hash) => [hash, escapeLabel(names.show(hash))])),
  range: [from - 0.5, to + 0.5],
  title: axisTitle(
    `measured ${commits.every((hash) => names.isLabel(hash)) ? "releases" : "commits"}, oldest first`,
  ),
  tickangle: -45,
  nticks: 12,
  showgrid: false,
});

export const isDisturbed = (point: Measurement) => point.disturbed_launches === point.launches;

/** For a name or value that rests on launches without cores of their own. */
export const marksOf = (...points: Measurement[]) =>
  (points.some((point) => point.oversubscribed) ? "*" : "") + (points.some(isDisturbed) ? "†" : "");

/** A variant's line: bars span the launches, and points that raise no alert are hollow. */
export function measuredTrace(
  name: string,
  points: Measurement[],
  style: VariantStyle,
  { unit }: ValueAxis,
  crowd = points.length,
): Trace {
  const isCrowded = crowd > MAX_MARKERS;
  const [{ colour }, symbol] = [style, symbolOf(style)];
  const dash = (dashesOf(style)
    .map((length) => `${length}px`)
    .join() || "solid") as Dash;
  return {
    type: "scatter",
    mode: "lines+markers",
    name: escapeLabel(name),
    y: points.map((point) => point.value / unit.size),
    // A browser paints a line under one pixel wide several times faster.
    line: { color: colour, width: isCrowded ? 0.9 : 1.5, dash },
    marker: {
      color: colour,
      size: crowd > 120 && !isCrowded ? 4 : 8,
      maxdisplayed: isCrowded ? MARKERS_ON_A_CROWDED_LINE : 0,
      line: { color: colour, width: 1 },
      symbol: points.map((point) =>
        point.oversubscribed || isDisturbed(point) ? `${symbol}-open` : symbol,
      ),
    },
    error_y: {
      type: "data",
      visible: !isCrowded,
      symmetric: false,
      array: points.map((point) => (point.high - point.value) / unit.size),
      arrayminus: points.map((point) => (point.value - point.low) / unit.size),
      color: colour,
      thickness: 1,
      width: 0,
    },
    hoverinfo: "text",
  };
}

export function measurementLines(point: Measurement, unit: string): string[] {
  const spread = `, ${formatValue(point.low, unit)} to ${formatValue(point.high, unit)}`;
  return [
    formatValue(point.value, unit),
    counted(point.launches, "launch", "launches") + (point.launches > 1 ? spread : ""),
    point.oversubscribed ? "oversubscribed: more ranks than cores" : "",
    point.disturbed_launches > 0 ? `${point.disturbed_launches} disturbed by other work` : "",
  ];
}
