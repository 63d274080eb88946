import { Link } from "react-router-dom";
import { historyUrl, scalingUrl } from "../../routes";
import type { Change } from "../../api/types";
import { rangeOf } from "../../charts/history/data";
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
                range={rangeOf(change, histories[0].points)}
              />
            )}
          </Loaded>
          <Link to={historyUrl(project, series, branch)}>Open in History</Link>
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
          <Link to={scalingUrl(project, series, base, commit, branch)}>
            Open in Scaling, to add other variants
          </Link>
        </section>
      </div>
    </>
  );
}
