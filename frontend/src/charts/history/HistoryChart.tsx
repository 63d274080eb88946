import { useNavigate } from "react-router-dom";
import { NeverMeasured } from "../../components/NeverMeasured";
import { describeMeasurement, describeScale } from "../../series/identity";
import { Figure } from "../Figure";
import { Plot } from "../Plot";
import { useTheme } from "../theme";
import { drawHistory, type HistoryView } from "./draw";

export function HistoryChart(view: HistoryView) {
  const navigate = useNavigate();
  const theme = useTheme();
  const { series } = view.histories[0];
  const measured = view.histories.filter(({ points }) => points.length > 0);
  if (measured.length === 0) return <NeverMeasured project={view.project} />;
  return (
    <Figure
      title={`History of ${describeMeasurement(series)} at ${describeScale(series)}`}
      variants={measured.map((history) => history.series.variant)}
      styleOf={view.styleOf}
      points={measured.flatMap((history) => history.points)}
      hint="Click a point for its newest run."
    >
      <Plot drawing={drawHistory(view, theme)} onFollow={navigate} />
    </Figure>
  );
}
