import { CommitName } from "../../components/CommitName";
import { describeMeasurement, placesOf } from "../../series/identity";
import { Figure } from "../Figure";
import { withStyles } from "../../series/variantStyles";
import { useTheme } from "../theme";
import { pointsOf } from "./data";
import { drawScaling, type ScalingView } from "./draw";
import { useCommitNames } from "../../shell/useCommitNames";

export function ScalingChart(view: ScalingView) {
  const names = useCommitNames();
  const theme = useTheme();
  const { like, curves, commit, base, styleOf } = view;
  if (curves.length === 0) {
    return (
      <p className="empty">
        <CommitName hash={commit} /> has no value for this. Pick another commit.
      </p>
    );
  }
  const commits = base ? `, ${names.show(base)} beside ` : " at ";
  return (
    <Figure
      title={`Scaling of ${describeMeasurement(like)}${commits}${names.show(commit)}`}
      context={placesOf([like, ...pointsOf(curves).map(({ series }) => series)])}
      legend={withStyles(curves, styleOf)}
      drawing={drawScaling(view, theme, names)}
      points={pointsOf(curves)}
      hint={
        <>
          {view.notes?.map((note) => `${note} `)}
          {view.ideal && `Grey and dotted: ideal ${view.ideal} scaling. `}
          {base && (
            <>
              Faint: before, <CommitName hash={base} />. Full colour: after,{" "}
              <CommitName hash={commit} />.
            </>
          )}
        </>
      }
    />
  );
}
