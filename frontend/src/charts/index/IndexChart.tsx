import type { FamilyIndex, MachineIndexes } from "../../api/types";
import { formatNumber } from "../../format/units";
import { useCommitNames } from "../../shell/useCommitNames";
import { baseLayout, commitAxis } from "../drawing";
import { escapeLabel, hoverBox } from "../escape";
import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { valueAxis } from "../valueAxis";
import { describeBase } from "./data";

export function IndexChart({ place, family }: { place: MachineIndexes; family: FamilyIndex }) {
  const [names, theme] = [useCommitNames(), useTheme()];
  const points = place.commits.flatMap((commit, column) => {
    const value = family.values[column];
    return typeof value === "number" ? [{ commit, value }] : [];
  });
  const commits = points.map(({ commit }) => commit);
  const base = names.short(family.base);
  const at = commits.indexOf(family.base);
  const axis = valueAxis({ unit: "× the base", better: "higher" }, [1]);
  const line = { color: theme.muted, width: 1, dash: "dash" } as const;
  return (
    <Figure
      title={`Index of ${family.benchmark}`}
      context={{ machine: place.machine, config: place.config, benchmark: family.benchmark, base }}
      hint="The geometric mean of its series’ speeds. Of a long range, only some of the older commits are drawn."
      drawing={{
        height: 300,
        rows: () => [
          ["commit", "index"],
          ...points.map(({ commit, value }) => [names.revision(commit), value]),
        ],
        traces: [
          {
            type: "scatter",
            mode: "lines+markers",
            name: escapeLabel(family.benchmark),
            x: commits,
            y: points.map(({ value }) => value),
            line: { color: theme.ink, width: 1.5 },
            hoverinfo: "text",
            hovertext: points.map(({ commit, value }) =>
              hoverBox([names.show(commit), `${formatNumber(value)}×`]),
            ),
          },
        ],
        layout: {
          ...baseLayout(theme, commitAxis(commits, names), axis),
          margin: { t: 28, r: 12, b: 40, l: 48 },
          shapes: [
            { type: "line", xref: "paper", x0: 0, x1: 1, y0: 1, y1: 1, line },
            { type: "line", yref: "paper", x0: at, x1: at, y0: 0, y1: 1, line },
          ],
          annotations: [
            {
              text: escapeLabel(
                `◆ ${family.base === place.base ? describeBase(place, names) : base}`,
              ),
              x: at,
              xanchor: at > commits.length / 2 ? "right" : "left",
              y: 1,
              yref: "paper",
              yanchor: "bottom",
              showarrow: false,
              font: { color: theme.ink },
            },
          ],
        },
      }}
    />
  );
}
