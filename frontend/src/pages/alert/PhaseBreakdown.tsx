import { inProject, route } from "../../api/hooks";
import type { Breakdown, Change } from "../../api/types";
import { BarChart } from "../../charts/bars/BarChart";
import { Facts } from "../../components/Facts";
import { Loaded } from "../../components/Loaded";
import { formatValue } from "../../format/units";
import { IDENTITY_COLUMNS, identityCells, paramsKey } from "../../series/identity";
import type { StyleOf } from "../../series/variantStyles";
import { useProject } from "../../shell/useProject";
import { useCommitNames } from "../../shell/useCommitNames";

function useBreakdowns({ series }: Change, commit: string, base?: string) {
  const { machine, config, benchmark, metric, ranks, nodes } = series;
  const wanted = {
    commit,
    base,
    machine,
    config,
    benchmark,
    metric,
    ranks,
    nodes,
    params: paramsKey(series.params),
  };
  return route.useQuery(
    "get",
    "/api/v1/projects/{name}/breakdowns",
    inProject(useProject(), wanted),
  );
}

/** The change by phase, and what the controls did meanwhile. */
export function PhaseBreakdown({ change, styleOf }: { change: Change; styleOf: StyleOf }) {
  const [old, now] = [
    useBreakdowns(change, change.good_commit),
    useBreakdowns(change, change.bad_commit, change.good_commit),
  ];
  return (
    <Loaded query={old} what="the phases">
      {({ items: before }) => (
        <Loaded query={now} what="the phases">
          {({ items: after }) => (
            <div className="gallery">
              <Phases
                {...{ change, before, after }}
                colour={styleOf(change.series.variant).colour}
              />
              <Controls before={before} after={after} />
            </div>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

type Sides = Record<"before" | "after", Breakdown[]>;

function Phases({ change, before, after, colour }: Sides & { change: Change; colour: string }) {
  const names = useCommitNames();
  const [old = {}, now = {}] = [before, after].map(
    (side) => side.find(({ series }) => series.id === change.series.id)?.phases,
  );
  const categories = Object.keys({ ...old, ...now });
  if (categories.length === 0) return null;
  const sets = [
    {
      name: `before, ${names.show(change.good_commit)}`,
      colour: categories.map(() => colour),
      values: categories.map((phase) => old[phase]),
      hatched: true,
    },
    {
      name: `after, ${names.show(change.bad_commit)}`,
      colour: categories.map(() => colour),
      values: categories.map((phase) => now[phase]),
    },
  ];
  return (
    <BarChart
      title="The change by phase"
      hint="Hatched: before. Solid: after."
      {...{ categories, sets }}
      headings={["phase", "commit"]}
      context={Object.fromEntries(
        identityCells(change.series).map((cell, at) => [IDENTITY_COLUMNS[at], cell]),
      )}
      unit="s"
      better="lower"
    />
  );
}

function Controls({ before, after }: Sides) {
  const facts = after.flatMap<[string, string]>(({ series, value, control, change }) => {
    const old = before.find((earlier) => earlier.series.id === series.id)?.value;
    if (!control || old === undefined) return [];
    return [
      [
        series.variant,
        `${formatValue(old, series.unit)} → ${formatValue(value, series.unit)} (${change})`,
      ],
    ];
  });
  return (
    <section className="card">
      <h2>Controls</h2>
      {facts.length > 0 && <Facts facts={facts} />}
      <p className="muted">
        {facts.length > 0
          ? "The same work on the machine’s own MPI, in the same runs. If these changed as much, the machine is the cause."
          : "None ran beside this series. The runner’s suite.controls adds them, to tell the machine’s changes from the runtime’s."}
      </p>
    </section>
  );
}
