import { useQuery } from "@tanstack/react-query";
import { historyQuery } from "../../api/series";
import type { Change } from "../../api/types";
import { nodeKindsOf } from "../../charts/history/nodeKinds";
import { useIsByNodeKind } from "../../charts/history/NodeKindSwitch";
import { SamplesChart } from "../../charts/launches/LaunchCharts";
import { Facts } from "../../components/Facts";
import { describeShare } from "../../format/rates";

// Slow launches may be one in several, so one commit on each side would often show none.
const COMMITS_A_SIDE = 6;

export function StallEvidence({ change }: { change: Change }) {
  const { rate, series, branch } = change;
  const points = useQuery(historyQuery(series.id, branch ?? undefined)).data ?? [];
  const nodeKinds = useIsByNodeKind() ? nodeKindsOf([{ points }]) : [];
  if (change.shape !== "stall" || !rate) return null;
  return (
    <section aria-label="Stalls">
      <h2>Some {rate.of} became slow, and the median did not</h2>
      <Facts
        facts={[
          ["Slow before", describeShare(rate, "before")],
          ["Slow after", describeShare(rate, "after")],
          ["A slow one", `${Number(rate.factor?.toPrecision(2))}× worse than a usual one`],
          ["On average", `${change.change}${change.interval ? ` (${change.interval})` : ""}`],
        ]}
      />
      <SamplesChart
        {...{ series, branch, nodeKinds }}
        commit={change.bad_commit}
        before={COMMITS_A_SIDE}
        after={COMMITS_A_SIDE - 1}
      />
    </section>
  );
}
