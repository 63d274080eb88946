import type { Annotations } from "plotly.js";
import { clipped } from "../../format/text";
import { escapeLabel, hoverBox } from "../escape";
import type { Theme } from "../theme";
import type { CommitAnnotation } from "./data";

const ROWS: CommitAnnotation["kind"][] = ["failure", "machine", "release", "note"];

/** Along the bottom. One at an unmeasured commit goes between its measured neighbours. */
export function drawAnnotations(
  annotations: CommitAnnotation[],
  positions: number[],
  theme: Theme,
): Partial<Annotations>[] {
  const rows = ROWS.filter((kind) => annotations.some((annotation) => annotation.kind === kind));
  return annotations
    .filter(({ position }) => position >= (positions[0] ?? Infinity))
    .map(({ kind, position, label, details, url }) => {
      const before = positions.findLastIndex((measured) => measured <= position);
      return {
        name: url,
        text: escapeLabel(clipped(label, 16)),
        hovertext: hoverBox(details.map((line) => clipped(line, 80))),
        x: before + (positions[before] === position ? 0 : 0.45),
        y: 0,
        yref: "paper",
        yanchor: "bottom",
        yshift: 16 * rows.indexOf(kind),
        showarrow: false,
        font: { size: 11, color: kind === "failure" ? theme.bad : theme.ink },
      };
    });
}
