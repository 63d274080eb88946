import { clipped } from "../../format/text";
import { displayUnit, formatValue } from "../../format/units";
import { axisTitle, bareAxis, frame, type Drawing } from "../drawing";
import { escapeLabel, hoverBox } from "../escape";
import type { Theme } from "../theme";

export interface BarSet {
  name: string;
  /** One for all its bars, or one for each. */
  colour: string | string[];
  /** One for each category. */
  values: (number | undefined)[];
  hatched?: boolean;
}

export interface Bars {
  categories: string[];
  sets: BarSet[];
  unit: string;
  better?: string;
  stacked?: boolean;
  /** In a CSV file, the columns of the category and of the set. */
  headings: [category: string, set: string];
}

const ROW_HEIGHT = 24;

export function drawBars(
  { categories, sets, unit: stored, better, stacked, headings }: Bars,
  theme: Theme,
): Drawing {
  const unit = displayUnit(
    Math.max(0, ...sets.flatMap((set) => set.values.map((value) => value ?? 0))),
    stored,
  );
  const labels = categories.map(escapeLabel);
  const title = [unit.name, better && `${better} is better`].filter(Boolean).join(" · ");
  const scale = { ...bareAxis(theme), title: axisTitle(title), rangemode: "tozero" } as const;
  const names = {
    ...bareAxis(theme),
    type: "category",
    ticklabelstandoff: 6,
    showgrid: false,
  } as const;
  const isLabelled = !stacked;
  return {
    height:
      80 + categories.length * (8 + ROW_HEIGHT * (stacked ? 1 : Math.max(1, 0.7 * sets.length))),
    rows: () => [
      [...headings, title],
      ...sets.flatMap(({ name, values }) =>
        values.flatMap((value, index) =>
          value === undefined ? [] : [[categories[index], name, value / unit.size]],
        ),
      ),
    ],
    traces: sets.map(({ name, colour, values, hatched }) => ({
      type: "bar",
      orientation: "h",
      name: escapeLabel(name),
      x: values.map((value) => (value === undefined ? null : value / unit.size)),
      y: labels,
      marker: {
        color: colour,
        line: { color: theme.surface, width: 1 },
        pattern: { shape: hatched ? "/" : "", solidity: 0.45 },
      },
      text: !isLabelled
        ? []
        : values.map((value) =>
            value === undefined ? "" : escapeLabel(formatValue(value, stored)),
          ),
      textposition: "outside",
      cliponaxis: false,
      hoverinfo: "text",
      hovertext: values.map((value, index) =>
        hoverBox([clipped(categories[index] ?? "", 60), name, formatValue(value ?? 0, stored)]),
      ),
    })),
    layout: {
      ...frame(theme),
      margin: { t: 8, r: isLabelled ? 40 + 6 * unit.name.length : 12, b: 40, l: 8 },
      barmode: stacked ? "stack" : "group",
      xaxis: scale,
      yaxis: { ...names, autorange: "reversed" },
    },
  };
}
