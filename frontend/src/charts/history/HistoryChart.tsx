import { useNavigate } from "react-router-dom";
import { NeverMeasured } from "../../components/NeverMeasured";
import { describeMeasurement, describeScale, placesOf } from "../../series/identity";
import { compareNaturally } from "../../format/text";
import { Figure } from "../Figure";
import type { PlotEvents } from "../Plot";
import { useTheme } from "../theme";
import { linesOf } from "./data";
import { drawHistory, type HistoryView } from "./draw";
import { nodeKindsOf, splitByNodeKind } from "./nodeKinds";
import { useIsByNodeKind } from "./NodeKindSwitch";
import { useMachineNotes } from "./useMachineNotes";
import { useSameCode } from "./useSameCode";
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
  const isByNodeKind = useIsByNodeKind();
  const { series } = view.histories[0];
  const notes = useMachineNotes(view.project, view.histories, view.branch);
  const sameCode = useSameCode(view.histories[0], view.branch);
  const annotations = [...(view.annotations ?? []), ...notes, ...sameCode];
  const key = sameCode.length > 0 ? " = marks commits with the same code, not launched." : "";

  const lines = linesOf(view.histories, view.styleOf).filter(({ points }) => points.length > 0);
  if (lines.length === 0) return <NeverMeasured project={view.project} branch={view.branch} />;
  const byName = lines.toSorted((a, b) => compareNaturally(a.name, b.name));
  const isSplit = isByNodeKind && nodeKindsOf(lines).length > 0;
  return (
    <Figure
      title={`History of ${describeMeasurement(series)} at ${describeScale(series)}`}
      context={{
        ...placesOf(view.histories.map((history) => history.series)),
        ...(view.branch && { branch: view.branch }),
      }}
      legend={isSplit ? splitByNodeKind(linesOf(view.histories, view.styleOf)).legend : byName}
      points={lines.flatMap((line) => line.points)}
      hint={(hint ?? "Click a point for its newest run.") + key}
      drawing={drawHistory({ ...view, annotations, isByNodeKind }, theme, names)}
      onFollow={onFollow ?? navigate}
      onZoom={onZoom}
    />
  );
}
