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
  /** Vertical bars, as in a histogram. The default is horizontal, which suits long names. */
  upright?: boolean;
}

const ROW_HEIGHT = 24;

export function drawBars(
  { categories, sets, unit: stored, better, stacked, upright }: Bars,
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
  const [along, across] = upright ? ["y", "x"] : ["x", "y"];
  const isLabelled = !stacked && !upright;
  return {
    height: upright
      ? 300
      : 80 + categories.length * (8 + ROW_HEIGHT * (stacked ? 1 : Math.max(1, 0.7 * sets.length))),
    traces: sets.map(({ name, colour, values, hatched }) => ({
      type: "bar",
      orientation: upright ? "v" : "h",
      name: escapeLabel(name),
      [along]: values.map((value) => (value === undefined ? null : value / unit.size)),
      [across]: labels,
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
      margin: { t: 8, r: isLabelled ? 72 : 12, b: 40, l: 8 },
      barmode: stacked ? "stack" : "group",
      xaxis: upright ? names : scale,
      yaxis: upright ? scale : { ...names, autorange: "reversed" },
    },
  };
}
