import { useNavigate } from "react-router-dom";
import { NeverMeasured } from "../../components/NeverMeasured";
import { describeMeasurement, describeScale } from "../../series/identity";
import { compareNaturally } from "../../format/text";
import { Figure } from "../Figure";
import type { PlotEvents } from "../Plot";
import { useTheme } from "../theme";
import { linesOf } from "./data";
import { drawHistory, type HistoryView } from "./draw";
import { useCommitNames } from "../../shell/useCommitNames";

export function HistoryChart({
  onFollow,
  onZoom,
  hint,
  ...view
}: HistoryView & PlotEvents & { hint?: string }) {
  const names = useCommitNames();
  const navigate = useNavigate();
  const theme = useTheme();
  const { series } = view.histories[0];
  const lines = linesOf(view.histories, view.styleOf).filter(({ points }) => points.length > 0);
  if (lines.length === 0) return <NeverMeasured project={view.project} />;
  return (
    <Figure
      title={`History of ${describeMeasurement(series)} at ${describeScale(series)}`}
      legend={lines.toSorted((a, b) => compareNaturally(a.name, b.name))}
      points={lines.flatMap((line) => line.points)}
      hint={hint ?? "Click a point for its newest run."}
      drawing={drawHistory(view, theme, names)}
      onFollow={onFollow ?? navigate}
      onZoom={onZoom}
    />
  );
}
