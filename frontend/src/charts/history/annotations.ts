import type { Annotations, Shape } from "plotly.js";
import { clipped } from "../../format/text";
import { escapeLabel, hoverBox } from "../escape";
import type { Theme } from "../theme";
import type { CommitAnnotation } from "./data";

const ROWS: CommitAnnotation["kind"][] = [
  "same code",
  "failure",
  "machine",
  "release",
  "note",
  "machine note",
];

/** Along the bottom. One at an unmeasured commit goes between its measured neighbours. */
export function drawAnnotations(
  annotations: CommitAnnotation[],
  positions: number[],
  theme: Theme,
): { labels: Partial<Annotations>[]; lines: Partial<Shape>[] } {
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
    labels: placed.map(({ kind, x, label, details, url }) => ({
      name: url,
      text: escapeLabel(clipped(label, kind === "machine note" ? 28 : 16)),
      hovertext: hoverBox(details.map((detail) => clipped(detail, 80))),
      x,
      xanchor: kind === "machine note" ? sideOf(x) : "center",
      y: 0,
      yref: "paper",
      yanchor: "bottom",
      yshift: 16 * rows.indexOf(kind),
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
