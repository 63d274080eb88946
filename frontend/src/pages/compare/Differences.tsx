import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { historyUrl, pageUrl } from "../../routes";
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
import { comparisonQuery } from "./comparisonQuery";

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
  return (
    <Loaded query={useQuery(comparisonQuery(project, wanted))} what="the comparison">
      {({
        base,
        head,
        requested,
        lacksMergeBase,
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
        const job = {
          kind: "compare",
          base: names.label(base.hash),
          head: names.label(head.hash),
          machine: wanted.machine,
          config: wanted.config,
        };
        const rerun = <Link to={pageUrl(project, "jobs", job)}>Re-run both, in turns</Link>;
        const fork = requested?.merge_base;
        const unmeasured = [
          [fork ?? requested?.base, base.hash],
          [requested?.head, head.hash],
        ].filter(([asked, used]) => asked !== used);
        const caveats = [
          fork &&
            `${wanted.base} has commits that ${wanted.head} lacks, so the comparison starts from their merge base, ${names.show(fork)}.`,
          lacksMergeBase &&
            "The server knows no common ancestor of the two, so a change may come from either side.",
          ...unmeasured.map(
            ([asked = "", used = ""]) =>
              `${names.show(asked)} was not measured here, so its ancestor ${names.show(used)} is used.`,
          ),
          ...unlike.map(({ reason }) => reason),
        ].filter(Boolean);
        const { machine, config, base_config: baseConfig } = wanted;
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
            <p>{describeNotCompared(not_compared)}</p>
            {items.length === 0 ? (
              <p className="empty">
                No series has timings at both commits{" "}
                {unlike.length > 0 ? "on like machines" : "here"}. {rerun}.
              </p>
            ) : (
              <>
                <p className="muted">
                  These are stored results. {rerun}, to resolve the unclear results.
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
