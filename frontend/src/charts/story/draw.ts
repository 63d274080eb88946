import type { Story } from "../../api/types";
import type { CommitNames } from "../../format/commitNames";
import { formatValue } from "../../format/units";
import { scalingUrl, type Scope } from "../../routes";
import { describeScale, IDENTITY_COLUMNS, identityCells } from "../../series/identity";
import {
  axisTitle,
  bareAxis,
  commitAxis,
  frame,
  marksOf,
  measurementLines,
  type Drawing,
} from "../drawing";
import { hoverBox } from "../escape";
import type { Theme } from "../theme";

type Cell = Story["rows"][number]["cells"][number];

// A doubling gets the full colour.
const strengthOf = ({ slowdown }: Cell) =>
  Math.min(Math.abs(Math.log1p(slowdown ?? 1)) / Math.LN2, 1);

function colourOf(cell: Cell, theme: Theme): string {
  const tone = (cell.slowdown ?? 0) > 0 ? theme.bad : theme.good;
  const [colour, opacity] =
    cell.is_notable && cell.slowdown !== null
      ? [tone, 0.3 + 0.7 * strengthOf(cell) ** 0.75]
      : [theme.muted, cell.is_notable ? 0.7 : 0.14];
  return (
    colour +
    Math.round(255 * opacity)
      .toString(16)
      .padStart(2, "0")
  );
}

/** Bars make the cells, since Plotly's basic bundle has no heat map. */
export function drawStory(
  { commits, rows }: Story,
  scope: Scope,
  theme: Theme,
  names: CommitNames,
): Drawing {
  const hashes = commits.map(({ hash }) => hash);
  const hasNodes = new Set(rows.map(({ series }) => series.ranks)).size < rows.length;
  const line = { color: theme.ink, width: 2 };
  return {
    height: 110 + 28 * rows.length,
    rows: () => [
      ["commit", "value", "unit", "slowdown", ...IDENTITY_COLUMNS],
      ...rows.flatMap(({ series, cells }) =>
        cells.map(({ column, value, slowdown }) => [
          names.revision(hashes[column] ?? ""),
          value,
          series.unit,
          slowdown,
          ...identityCells(series),
        ]),
      ),
    ],
    traces: rows.map(({ series, base, cells }, row) => ({
      type: "bar",
      showlegend: false,
      x: cells.map(({ column }) => hashes[column] ?? ""),
      y: cells.map(() => 0.92),
      base: row - 0.46,
      width: hashes.length > 100 ? 1 : 0.94,
      marker: {
        color: cells.map((cell) => colourOf(cell, theme)),
        // So that no verdict rests on colour alone.
        pattern: {
          shape: cells.map((cell) =>
            marksOf(cell) ? "x" : cell.is_notable && (cell.slowdown ?? 0) < 0 ? "." : "",
          ),
          fillmode: "overlay",
          fgcolor: theme.muted,
          size: 6,
          solidity: 0.15,
        },
      },
      customdata: cells.map(({ column }) =>
        scalingUrl(scope, series, hashes[column] ?? "", hashes[column - 1]),
      ),
      hoverinfo: "text",
      hovertext: cells.map((cell) =>
        hoverBox([
          names.describe(hashes[cell.column] ?? "", commits[cell.column]?.subject ?? "", 50),
          `${describeScale(series)}: ${cell.change}, against ${formatValue(base, series.unit)}`,
          ...measurementLines(cell, series.unit),
        ]),
      ),
    })),
    layout: {
      ...frame(theme),
      barmode: "overlay",
      xaxis: { ...bareAxis(theme), ...commitAxis(hashes, names) },
      yaxis: {
        ...bareAxis(theme),
        showgrid: false,
        title: axisTitle(hasNodes ? "ranks / nodes" : "ranks"),
        range: [-0.5, rows.length - 0.5],
        tickvals: rows.map((_, row) => row),
        ticktext: rows.map(({ series }) => series.ranks + (hasNodes ? ` / ${series.nodes}` : "")),
        ticksuffix: " ",
      },
      shapes: rows.flatMap(({ steps }, row) =>
        steps.map(({ column }) => ({
          type: "line",
          x0: column - 0.5,
          x1: column - 0.5,
          y0: row - 0.5,
          y1: row + 0.5,
          line,
        })),
      ),
    },
  };
}
