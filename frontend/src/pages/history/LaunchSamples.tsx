import { commitsOf, type History } from "../../charts/history/data";
import { nodeKindsOf } from "../../charts/history/nodeKinds";
import { useIsByNodeKind } from "../../charts/history/NodeKindSwitch";
import { SamplesChart } from "../../charts/launches/LaunchCharts";
import { Select } from "../../components/Select";
import type { Group } from "../../groupBy";
import { useBranch } from "../../series/BranchPicker";
import { useCommitNames } from "../../shell/useCommitNames";
import { useQueryParams } from "../../shell/useQueryParams";

/** The samples of one commit's launches, beside those of the measured commit before it. */
export function LaunchSamples({ histories }: { histories: Group<History> }) {
  const [names, branch] = [useCommitNames(), useBranch()];
  const { urlParams, setAll } = useQueryParams();
  const commits = commitsOf(histories).reverse();
  const nodeKinds = useIsByNodeKind() ? nodeKindsOf(histories) : [];
  const wanted = urlParams.get("launches");
  const chosen = names.find(
    wanted ?? "",
    commits.map(({ commit }) => commit),
  );
  if (commits.length === 0) return null;
  const toggle = () =>
    setAll({
      launches: wanted ? undefined : commits[0]?.commit,
      click: wanted ? undefined : "launches",
    });
  return (
    <section aria-label="Samples of each launch">
      <div className="controls">
        <button aria-expanded={Boolean(wanted)} onClick={toggle}>
          {wanted ? "Hide" : "Show"} each launch’s samples
        </button>
        {wanted && (
          <Select
            label="Launches of"
            value={chosen ?? ""}
            options={[
              ...(chosen ? [] : [{ value: "", label: "none: that commit was not measured" }]),
              ...commits.map(({ commit, subject }) => ({
                value: commit,
                label: names.describe(commit, subject, 40),
              })),
            ]}
            onChange={(launches) => setAll({ launches })}
          />
        )}
      </div>
      {chosen && (
        <div className="gallery">
          {histories.map(({ series }) => (
            <SamplesChart
              key={series.id}
              {...{ series, branch, nodeKinds }}
              commit={chosen}
              before={1}
            />
          ))}
        </div>
      )}
    </section>
  );
}
