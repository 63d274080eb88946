import { Link } from "react-router-dom";
import { historyUrl, scalingUrl, storyUrl } from "../../routes";
import type { Change } from "../../api/types";
import { commitsOf, rangeOf } from "../../charts/history/data";
import { HistoryChart } from "../../charts/history/HistoryChart";
import { nodeKindsOf } from "../../charts/history/nodeKinds";
import { NodeKindSwitch } from "../../charts/history/NodeKindSwitch";
import { useHistories } from "../../charts/history/useHistories";
import { ScalingChart } from "../../charts/scaling/ScalingChart";
import { useCurves } from "../../charts/scaling/useCurves";
import { Loaded } from "../../components/Loaded";
import type { StyleOf } from "../../series/variantStyles";
import { useProject } from "../../shell/useProject";

export function ChangeCharts({ change, styleOf }: { change: Change; styleOf: StyleOf }) {
  const project = useProject();
  const { series, good_commit: base, bad_commit: commit } = change;
  const branch = change.branch ?? undefined;
  const historyOfSeries = useHistories([series], branch);
  const curvesOfMeasurement = useCurves(series, commit, base);
  return (
    <>
      {historyOfSeries.data && nodeKindsOf(historyOfSeries.data).length > 0 && (
        <div className="controls">
          <NodeKindSwitch histories={historyOfSeries.data} />
        </div>
      )}
      <div className="columns change-charts">
        <section>
          <Loaded query={historyOfSeries} what="the history">
            {(histories) => (
              <HistoryChart
                project={project}
                histories={histories}
                styleOf={styleOf}
                branch={branch}
                focus={change}
                range={rangeOf(change, commitsOf(histories))}
              />
            )}
          </Loaded>
          <Link to={historyUrl({ project, branch }, series)}>Open in History</Link>
        </section>
        <section>
          <Loaded query={curvesOfMeasurement} what="the scaling curves">
            {(curves) => (
              <ScalingChart
                like={series}
                scale="ranks"
                curves={curves.filter((curve) => curve.variant === series.variant)}
                commit={commit}
                base={base}
                styleOf={styleOf}
              />
            )}
          </Loaded>
          <div className="links">
            <Link to={scalingUrl({ project, branch }, series, commit, base)}>
              Open in Scaling, to add other variants
            </Link>
            <Link to={storyUrl({ project, branch }, series)}>Open its scaling story</Link>
          </div>
        </section>
      </div>
    </>
  );
}
