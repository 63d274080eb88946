import { inProject, route } from "../../api/hooks";
import { Link } from "react-router-dom";
import { historyUrl, jobUrl, pageUrl } from "../../routes";
import { HeatMap } from "../../charts/heat/HeatMap";
import { Chips } from "../../components/Chips";
import { CommitLink } from "../../components/CommitLink";
import { ComparisonTable } from "../../components/ComparisonTable";
import { Facts } from "../../components/Facts";
import { Loaded } from "../../components/Loaded";
import { describeNotCompared } from "../../format/notCompared";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { useCommitNames } from "../../shell/useCommitNames";
import type { Wanted } from "./ComparisonForm";

const ROWS_SHOWN = 300;

export function Differences(wanted: Wanted) {
  const names = useCommitNames();
  const project = useProject();
  const { urlParams, set, setAll } = useQueryParams();
  const [verdicts, benchmark, ranks] = [
    urlParams.getAll("verdict"),
    urlParams.get("benchmark"),
    urlParams.get("ranks"),
  ];
  const { machine, config, base_config: baseConfig } = wanted;
  const asked = inProject(project, { ...wanted, nearest: true, limit: 10_000 });
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}/compare", asked)}
      what="the comparison"
    >
      {({
        base,
        head,
        notes,
        branch,
        job_ids: jobs,
        items,
        cells,
        verdicts: counts,
        not_compared,
        unlike_machines: unlike,
      }) => {
        const rows = items.filter(
          ({ verdict, series }) =>
            (verdicts.length === 0 || verdicts.includes(verdict)) &&
            (benchmark === null ||
              (series.benchmark === benchmark && String(series.ranks) === ranks)),
        );
        const scope = { project, machine, config, branch };
        const job = { kind: "compare", base: names.label(base.hash), head: names.label(head.hash) };
        // An agent builds one config, so no job compares two.
        const rerun = baseConfig ? (
          <>
            Measure again on{" "}
            <Link
              to={pageUrl({ ...scope, config: baseConfig }, "jobs", {
                kind: "run",
                head: job.base,
              })}
            >
              {baseConfig}
            </Link>{" "}
            and on{" "}
            <Link to={pageUrl(scope, "jobs", { kind: "run", head: job.head })}>{config}</Link>
          </>
        ) : (
          <Link to={pageUrl(scope, "jobs", job)}>Re-run both, in turns</Link>
        );
        const caveats = [...notes, ...unlike.map(({ reason }) => reason)];
        const context = {
          machine,
          config,
          base: names.short(base.hash),
          ...(baseConfig && { "base’s config": baseConfig }),
          head: names.short(head.hash),
        };
        return (
          <>
            <Facts
              facts={[
                ["Base", <CommitLink {...base} />],
                ["Head", <CommitLink {...head} />],
              ]}
            />
            {caveats.length > 0 && <p className="notice">{caveats.join(" ")}</p>}
            {jobs.length > 0 && (
              <p className="notice">
                Where the two were launched in turns, that verdict is shown. See{" "}
                {jobs.map((id) => (
                  <Link key={id} to={jobUrl(project, id)}>{`job ${id} `}</Link>
                ))}
              </p>
            )}
            <p>{describeNotCompared(not_compared)}</p>
            {items.length === 0 ? (
              <p className="empty">
                No series has timings at both commits{" "}
                {unlike.length > 0 ? "on like machines" : "here"}. {rerun}.
              </p>
            ) : (
              <>
                <p className="muted">
                  {jobs.length > 0 ? "The others" : "These"} are stored results. {rerun}, to resolve
                  the unclear results.
                </p>
                <HeatMap
                  cells={cells}
                  context={context}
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
                    <Link to={historyUrl(scope, { ...row, ...row.series })}>{name}</Link>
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
