import Papa from "papaparse";
import type { Drawing } from "./drawing";
import { escapeLabel } from "./escape";

type Plotly = typeof import("plotly.js");

export type Format = "svg" | "png" | "csv";

/** What holds for all of a chart's points, such as their machine and commit. */
export type Context = Record<string, string | number>;

export interface Chart {
  title: string;
  context: Context;
  drawing: Drawing;
}

export const describeContext = (context: Context) =>
  Object.entries(context)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name} ${value}`)
    .join(" · ");

/** Text that a spreadsheet would run as a formula is prefixed with a quote. */
export function csvOf([heading = [], ...rows]: unknown[][], context: Context): string {
  const added = Object.keys(context).filter((name) => !heading.includes(name));
  return Papa.unparse(
    [[...heading, ...added], ...rows.map((row) => [...row, ...added.map((name) => context[name])])],
    { escapeFormulae: /^[=+\-@\t\r]/ },
  );
}

const LEGEND_ROW_HEIGHT = 20;

export async function save(plotly: Plotly, { title, context, drawing }: Chart, format: Format) {
  // An exported image lacks the page's heading and legend, so it uses Plotly's.
  const layout = {
    ...drawing.layout,
    showlegend: true,
    title: {
      text: `${escapeLabel(title)}<br><sub>${escapeLabel(describeContext(context))}</sub>`,
      font: { size: 14 },
    },
    margin: { ...drawing.layout.margin, t: 64 + (drawing.layout.margin?.t ?? 0) },
  };
  const height = Math.max(
    560,
    drawing.height ?? 0,
    160 + LEGEND_ROW_HEIGHT * drawing.traces.length,
  );
  const link = document.createElement("a");
  link.download = `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 100)}.${format}`;
  link.href =
    format === "csv"
      ? `data:text/csv;charset=utf-8,${encodeURIComponent(`\uFEFF${csvOf(drawing.rows(), context)}`)}`
      : await plotly.toImage(
          { data: drawing.traces, layout },
          { format, width: 1000, height, scale: format === "png" ? 2 : 1 },
        );
  link.click();
}
