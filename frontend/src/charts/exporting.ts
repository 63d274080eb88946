import Papa from "papaparse";
import type { Drawing } from "./drawing";
import { escapeLabel, unescapeLabel } from "./escape";

type Plotly = typeof import("plotly.js");

export type Format = "svg" | "png" | "csv";

function rowsOf({ traces, layout, names }: Drawing): unknown[][] {
  const text = (value: unknown) => (typeof value === "string" ? unescapeLabel(value) : value);
  const named = (at: unknown) => (names ? escapeLabel(names.revision(String(at))) : at);
  const heading = ["series", layout.xaxis?.title?.text ?? "x", layout.yaxis?.title?.text ?? "y"];
  const rows = traces
    .filter((trace) => trace.name !== undefined)
    .flatMap(({ name, x, y }) =>
      Array.from(x as unknown[], (at, index) => [name, named(at), y?.[index]]),
    );
  return [heading, ...rows].map((row) => row.map(text));
}

/** Text that a spreadsheet would run as a formula is prefixed with a quote. */
export const csvOf = (drawing: Drawing) =>
  Papa.unparse(drawing.rows ?? rowsOf(drawing), { escapeFormulae: /^[=+\-@\t\r]/ });

export async function save(plotly: Plotly, drawing: Drawing, title: string, format: Format) {
  // An exported image lacks the page's heading and legend, so it uses Plotly's.
  const layout = {
    ...drawing.layout,
    showlegend: !drawing.rows,
    title: { text: escapeLabel(title), font: { size: 14 } },
    margin: { ...drawing.layout.margin, t: 48 + (drawing.layout.margin?.t ?? 0) },
  };
  const link = document.createElement("a");
  link.download = `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 100)}.${format}`;
  link.href =
    format === "csv"
      ? `data:text/csv;charset=utf-8,${encodeURIComponent(`\uFEFF${csvOf(drawing)}`)}`
      : await plotly.toImage(
          { data: drawing.traces, layout },
          { format, width: 1000, height: 560, scale: format === "png" ? 2 : 1 },
        );
  link.click();
}
