import { Link } from "react-router-dom";
import { historyUrl, pageUrl } from "../../routes";
import { inProject, route } from "../../api/hooks";
import { HeatMap } from "../../charts/heat/HeatMap";
import { Chips } from "../../components/Chips";
import { CommitLink } from "../../components/CommitLink";
import { ComparisonTable } from "../../components/ComparisonTable";
import { Facts } from "../../components/Facts";
import { Loaded } from "../../components/Loaded";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { useCommitNames } from "../../shell/useCommitNames";
import { NotCompared } from "./NotCompared";

const ROWS_SHOWN = 300;

interface Props {
  base: string;
  head: string;
  machine: string;
  config: string;
  base_config?: string;
}

export function Differences(wanted: Props) {
  const names = useCommitNames();
  const project = useProject();
  const { urlParams, set, setAll } = useQueryParams();
  const [verdicts, benchmark, ranks] = [
    urlParams.getAll("verdict"),
    urlParams.get("benchmark"),
    urlParams.get("ranks"),
  ];
  const params = inProject(project, { ...wanted, nearest: true, limit: 10_000 });
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}/compare", params)}
      what="the comparison"
    >
      {({ base, head, items, cells, verdicts: counts, not_compared }) => {
        const rows = items.filter(
          ({ verdict, series }) =>
            (verdicts.length === 0 || verdicts.includes(verdict)) &&
            (benchmark === null ||
              (series.benchmark === benchmark && String(series.ranks) === ranks)),
        );
        const job = {
          kind: "compare",
          base: names.label(base.hash),
          head: names.label(head.hash),
          machine: wanted.machine,
          config: wanted.config,
        };
        const rerun = <Link to={pageUrl(project, "jobs", job)}>Re-run both, in turns</Link>;
        return (
          <>
            <Facts
              facts={[
                ["Base", <CommitLink {...base} />],
                ["Head", <CommitLink {...head} />],
              ]}
            />
            <NotCompared counts={not_compared} />
            {items.length === 0 ? (
              <p className="empty">No series has timings at both commits here. {rerun}.</p>
            ) : (
              <>
                <p className="muted">
                  These are stored results, of each commit or else its nearest measured ancestor.{" "}
                  {rerun}, to resolve the unclear results.
                </p>
                <HeatMap
                  cells={cells}
                  onPick={(benchmark, ranks) => setAll({ benchmark, ranks })}
                />
                <div className="controls">
                  <Chips
                    label="Verdict"
                    options={Object.entries(counts).map(([value, count]) => ({
                      value,
                      label: `${value} ${count}`,
                    }))}
                    picked={verdicts}
                    onChange={(values) => set("verdict", values)}
                  />
                  {benchmark !== null && (
                    <button onClick={() => setAll({ benchmark: undefined, ranks: undefined })}>
                      Show all benchmarks
                    </button>
                  )}
                </div>
                <ComparisonTable
                  rows={rows}
                  atMost={ROWS_SHOWN}
                  link={(row, name) => (
                    <Link to={historyUrl(project, { ...row, ...row.series })}>{name}</Link>
                  )}
                />
                {rows.length > ROWS_SHOWN && (
                  <p className="muted">
                    These are the first {ROWS_SHOWN} of {rows.length}. Sort, or pick a verdict or a
                    cell, for the others.
                  </p>
                )}
              </>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
