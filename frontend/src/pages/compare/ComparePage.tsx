import { useQuery } from "@tanstack/react-query";
import { inProject, route } from "../../api/hooks";
import { machinesQuery } from "../../api/machines";
import type { Machine, RunSummary } from "../../api/types";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { RevisionOptions } from "../../components/RevisionOptions";
import { clipped } from "../../format/text";
import { groupBy } from "../../groupBy";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { ComparisonForm } from "./ComparisonForm";
import { Differences } from "./Differences";
import { useScope } from "../../shell/useScope";

export function ComparePage() {
  const project = useProject();
  const machines = useQuery(machinesQuery(project));
  const runs = route.useQuery(
    "get",
    "/api/v1/projects/{name}/runs",
    inProject(project, { limit: 200 }),
  );
  return (
    <>
      <PageTitle>Compare</PageTitle>
      <Loaded query={machines} what="the machines">
        {(places) => (
          <Loaded query={runs} what="the runs">
            {({ items }) =>
              items[0] ? (
                <Picker places={places} runs={items} latest={items[0]} />
              ) : (
                <EmptyState>There is nothing to compare yet.</EmptyState>
              )
            }
          </Loaded>
        )}
      </Loaded>
    </>
  );
}

function Picker({
  places,
  runs,
  latest,
}: {
  places: Machine[];
  runs: RunSummary[];
  latest: RunSummary;
}) {
  const { project, branch, ...place } = useScope();
  const names = useCommitNames();
  const { urlParams } = useQueryParams();
  const machine = place.machine ?? latest.machine;
  const usual =
    machine === latest.machine ? latest : places.find((other) => other.machine === machine);
  const config = place.config ?? usual?.config ?? "default";
  const measured = inProject(project, { machine, config, branch, limit: 2 });
  const commits = route.useQuery("get", "/api/v1/projects/{name}/commits", measured).data?.items;
  const [newest = "", previous = newest] = (commits ?? []).map((commit) =>
    names.short(commit.hash),
  );
  const baseConfig = urlParams.get("base_config") ?? config;
  const wanted = {
    base: names.label(urlParams.get("base") ?? previous),
    head: names.label(urlParams.get("head") ?? newest),
    machine,
    config,
    base_config: baseConfig === config ? undefined : baseConfig,
    merge_base: !urlParams.has("exact"),
  };
  return (
    <>
      <ComparisonForm key={JSON.stringify(wanted)} wanted={wanted} places={places} />
      <RevisionOptions>
        {groupBy(runs, (run) => run.commit).map(([run]) => (
          <option
            key={run.commit}
            value={names.short(run.commit)}
            label={clipped(run.subject, 60)}
          />
        ))}
      </RevisionOptions>
      {wanted.base && wanted.head && <Differences {...wanted} />}
    </>
  );
}
