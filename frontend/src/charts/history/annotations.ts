import type { Annotations, Shape } from "plotly.js";
import { clipped } from "../../format/text";
import { escapeLabel, hoverBox } from "../escape";
import type { Theme } from "../theme";
import type { CommitAnnotation, Line } from "./data";
import type { CommitNames } from "../../format/commitNames";
import { groupBy } from "../../groupBy";
import { runUrl } from "../../routes";

const ROWS: CommitAnnotation["kind"][] = [
  "same code",
  "failure",
  "machine",
  "release",
  "note",
  "machine note",
];

const ROW_HEIGHT = 16;
// In pixels, of the lowest plot. Plotly takes an axis' extent only as a share.
const LEAST_PLOT_HEIGHT = 200;

/** One mark for each commit at which any of the lines failed. */
export function failuresOf(lines: Line[], names: CommitNames): CommitAnnotation[] {
  const all = lines.flatMap(({ name, failures = [] }) =>
    failures.map((each) => ({ ...each, name })),
  );
  return groupBy(all, ({ commit }) => commit).map((alike) => ({
    kind: "failure",
    position: alike[0].position,
    label: "×",
    details: [
      names.show(alike[0].commit),
      ...alike.map(({ name, status }) => `${name}: ${status}`),
      "Click for its log.",
    ],
    url: runUrl(alike[0].run_id),
  }));
}

/** In a `band` of their own, below the values. One at an unmeasured commit goes between its measured neighbours. */
export function drawAnnotations(
  annotations: CommitAnnotation[],
  positions: number[],
  theme: Theme,
): { labels: Partial<Annotations>[]; lines: Partial<Shape>[]; band: number } {
  const rows = ROWS.filter((kind) => annotations.some((annotation) => annotation.kind === kind));
  const placed = annotations
    .filter(({ position }) => position >= (positions[0] ?? Infinity))
    .map((annotation) => {
      const before = positions.findLastIndex((measured) => measured <= annotation.position);
      return { ...annotation, x: before + (positions[before] === annotation.position ? 0 : 0.45) };
    });
  const sideOf = (x: number) => (x > positions.length / 2 ? "right" : "left");
  const line = { color: theme.muted, width: 1, dash: "dot" } as const;
  return {
    band: Math.min((ROW_HEIGHT * rows.length) / LEAST_PLOT_HEIGHT, 0.4),
    labels: placed.map(({ kind, x, label, details, url }) => ({
      name: url,
      text: escapeLabel(clipped(label, kind === "machine note" ? 28 : 16)),
      hovertext: hoverBox(details.map((detail) => clipped(detail, 80))),
      x,
      xanchor: kind === "machine note" ? sideOf(x) : "center",
      y: 0,
      yref: "paper",
      yanchor: "bottom",
      yshift: ROW_HEIGHT * rows.indexOf(kind),
      showarrow: false,
      font: { size: 11, color: kind === "failure" ? theme.bad : theme.ink },
    })),
    lines: placed
      .filter(({ kind }) => kind === "machine note")
      .map(({ x }) => ({
        type: "line",
        layer: "below",
        x0: x,
        x1: x,
        yref: "paper",
        y0: 0,
        y1: 1,
        line,
      })),
  };
}
