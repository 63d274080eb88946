/** What every chart draws the same way. */
import type { Layout, LayoutAxis, PlotData } from "plotly.js";
import type { Measurement } from "../api/types";
import { counted } from "../format/text";
import { formatTick, formatValue } from "../format/units";
import type { VariantStyle } from "../series/variantStyles";
import { escapeLabel } from "./escape";
import type { Theme } from "./theme";
import type { ValueAxis } from "./valueAxis";

export type Trace = Partial<PlotData>;

export interface Drawing {
  traces: Trace[];
  layout: Partial<Layout>;
}

export const axisTitle = (text: string) => ({
  text: escapeLabel(text),
  standoff: 10,
  font: { size: 12 },
});

export function baseLayout(theme: Theme, x: Partial<LayoutAxis>, y: ValueAxis): Partial<Layout> {
  const axis = {
    automargin: true,
    fixedrange: true,
    zeroline: false,
    gridcolor: theme.rule,
    linecolor: theme.rule,
  };
  const yaxis = {
    ...axis,
    type: y.logarithmic ? "log" : "linear",
    title: axisTitle(y.title),
    ticklabelstandoff: 4,
    exponentformat: "e",
    ...(y.logarithmic && { tickvals: y.ticks, ticktext: y.ticks.map(formatTick) }),
  } as const;
  return {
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
    xaxis: { ...axis, showline: true, ...x },
    yaxis,
  };
}

/** A variant's line: bars span the launches, and oversubscribed points are hollow. */
export function measuredTrace(
  name: string,
  points: Measurement[],
  { colour, symbol }: VariantStyle,
  { unit }: ValueAxis,
): Trace {
  return {
    type: "scatter",
    mode: "lines+markers",
    name: escapeLabel(name),
    y: points.map((point) => point.value / unit.size),
    line: { color: colour, width: 1.5 },
    marker: {
      color: colour,
      size: points.length > 120 ? 4 : 8,
      line: { color: colour, width: 1 },
      symbol: points.map((point) => (point.oversubscribed ? `${symbol}-open` : symbol)),
    },
    error_y: {
      type: "data",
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
  ];
}
