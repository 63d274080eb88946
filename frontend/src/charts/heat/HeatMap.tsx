import type { HeatCell } from "../../api/types";
import { compareNaturally, counted } from "../../format/text";
import { axisTitle, bareAxis, frame, type Drawing } from "../drawing";
import { escapeLabel, hoverBox } from "../escape";
import type { Context } from "../exporting";
import { Figure } from "../Figure";
import { useTheme, type Theme } from "../theme";

// A change of a third gets the full colour.
const strengthOf = ({ slowdown }: HeatCell) =>
  Math.min(Math.abs(Math.log1p(slowdown ?? 1)) / 0.3, 1);

function labelOf(cell: HeatCell): string {
  const { verdict, slowdown } = cell;
  if (verdict === "unchanged") return "·";
  if (slowdown === null) return verdict;
  return (cell.change ?? "–") + (verdict === "unclear" ? "?" : "");
}

const MOST_BENCHMARKS = 20;
const [CELL_WIDTH, LETTER_WIDTH] = [44, 7];

/** Of too many, those with the clearest and largest changes. */
function benchmarksToDraw(cells: HeatCell[]): string[] {
  const weightOf = ({ verdict, slowdown }: HeatCell) =>
    ["unclear", "unchanged"].includes(verdict) ? 0 : Math.abs(Math.log1p(slowdown ?? 1e9));
  const heaviestFirst = cells.toSorted((a, b) => weightOf(b) - weightOf(a));
  const benchmarks = [...new Set(heaviestFirst.map((cell) => cell.benchmark))];
  return benchmarks.slice(0, MOST_BENCHMARKS).sort(compareNaturally);
}

function draw(all: HeatCell[], theme: Theme): Drawing {
  const benchmarks = benchmarksToDraw(all);
  const cells = all.filter((cell) => benchmarks.includes(cell.benchmark));
  const longestName = Math.max(...benchmarks.map((name) => name.length));
  const ranks = [...new Set(cells.map((cell) => cell.ranks))].sort((a, b) => a - b);
  const placed = cells.map((cell) => ({
    ...cell,
    x: ranks.indexOf(cell.ranks),
    y: benchmarks.indexOf(cell.benchmark),
  }));
  const colours = {
    broke: theme.bad,
    regression: theme.bad,
    improvement: theme.good,
    unclear: "",
    unchanged: "",
  };
  const axis = (labels: string[]) => ({
    ...bareAxis(theme),
    showgrid: false,
    tickvals: labels.map((_, index) => index),
    ticktext: labels.map(escapeLabel),
  });
  return {
    height: 70 + 36 * benchmarks.length,
    minWidth: 32 + LETTER_WIDTH * longestName + CELL_WIDTH * ranks.length,
    rows: () => [
      ["benchmark", "ranks", "verdict", "slowdown", "series"],
      ...all.map((cell) => [
        cell.benchmark,
        cell.ranks,
        cell.verdict,
        cell.slowdown,
        cell.series_count,
      ]),
    ],
    traces: [
      {
        type: "scatter",
        mode: "text",
        showlegend: false,
        x: placed.map((cell) => cell.x),
        y: placed.map((cell) => cell.y),
        text: cells.map((cell) => escapeLabel(labelOf(cell)).replace(" ", "<br>")),
        textfont: { color: theme.ink, size: 11 },
        customdata: cells.map((cell) => JSON.stringify([cell.benchmark, String(cell.ranks)])),
        hoverinfo: "text",
        hovertext: cells.map((cell) =>
          hoverBox([
            `${cell.benchmark}, ${counted(cell.ranks, "rank")}`,
            `${cell.verdict}: ${cell.change ?? "–"}`,
            `the worst of ${counted(cell.series_count, "series", "series")}`,
          ]),
        ),
      },
    ],
    layout: {
      ...frame(theme),
      xaxis: {
        ...axis(ranks.map(String)),
        range: [-0.5, ranks.length - 0.5],
        title: axisTitle("ranks"),
      },
      yaxis: { ...axis(benchmarks), range: [benchmarks.length - 0.5, -0.5] },
      shapes: placed.map(({ x, y, ...cell }) => ({
        type: "rect",
        layer: "below",
        ...{ x0: x - 0.49, x1: x + 0.49, y0: y - 0.46, y1: y + 0.46 },
        line: { width: 0 },
        fillcolor: colours[cell.verdict] || theme.muted,
        opacity: colours[cell.verdict] ? 0.2 + 0.3 * strengthOf(cell) : 0.08,
      })),
    },
  };
}

interface Props {
  cells: HeatCell[];
  context: Context;
  onPick: (benchmark: string, ranks: string) => void;
}

export function HeatMap({ cells, context, onPick }: Props) {
  const count = new Set(cells.map((cell) => cell.benchmark)).size;
  const limit =
    count > MOST_BENCHMARKS
      ? ` These are the ${MOST_BENCHMARKS} of ${count} benchmarks that changed most.`
      : "";
  return (
    <Figure
      title="Slowdown by benchmark and rank count"
      context={context}
      hint={`A cell shows its worst series; “?” is within the noise. Click one to list its series.${limit}`}
      drawing={draw(cells, useTheme())}
      onFollow={(cell) => onPick(...(JSON.parse(cell) as [string, string]))}
    />
  );
}
