import { useQuery } from "@tanstack/react-query";
import type { FormEvent } from "react";
import { inProject, route } from "../../api/hooks";
import { machinesQuery } from "../../api/machines";
import type { Machine, RunSummary } from "../../api/types";
import { Choice, Input } from "../../components/Form";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { clipped, shortHash } from "../../format/text";
import { groupBy } from "../../groupBy";
import { describePlace } from "../../series/identity";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { Differences } from "./Differences";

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
  const project = useProject();
  const names = useCommitNames();
  const revision = (hash: string) => names.revision(hash, shortHash(hash));
  const { urlParams, go } = useQueryParams();
  const main = route.useQuery("get", "/api/v1/projects/{name}", inProject(project)).data
    ?.main_branch;
  const branches = route.useQuery("get", "/api/v1/projects/{name}/branches", inProject(project));
  const releases = route.useQuery("get", "/api/v1/projects/{name}/releases", inProject(project));
  const place = {
    machine: urlParams.get("machine") ?? latest.machine,
    config: urlParams.get("config") ?? latest.config,
  };
  const measured = inProject(project, { ...place, limit: 100 });
  const commits = route.useQuery("get", "/api/v1/projects/{name}/commits", measured).data?.items;
  const [newest, previous] = (commits ?? []).map((commit) => revision(commit.hash));
  const requested = (end: string) =>
    urlParams.has(end) ? names.label(urlParams.get(end) ?? "") : null;
  const [base, head] = [requested("base") ?? previous ?? newest, requested("head") ?? newest];
  const baseConfig = urlParams.get("base_config") ?? undefined;
  const others = places.filter(
    (other) => other.machine === place.machine && other.config !== place.config,
  );

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const { place: name, ...fields } = Object.fromEntries(new FormData(event.currentTarget));
    const { machine, config } =
      places.find((candidate) => describePlace(candidate) === name) ?? place;
    const entries = Object.entries({ ...fields, machine, config }).map(([key, value]) => [
      key,
      String(value).trim(),
    ]);
    go(new URLSearchParams(entries.filter(([, value]) => value)));
  }
  return (
    <>
      <form
        className="controls"
        aria-label="What to compare"
        onSubmit={submit}
        key={[base, head, baseConfig, describePlace(place)].join("\n")}
      >
        <Input
          label="Base"
          name="base"
          list="revisions"
          defaultValue={base}
          placeholder={main}
          required
        />
        <Input
          label="Head"
          name="head"
          list="revisions"
          defaultValue={head}
          placeholder="commit, branch or release"
          required
        />
        <Choice
          label="On"
          name="place"
          defaultValue={describePlace(place)}
          options={places.map(describePlace)}
        />
        {others.length > 0 && (
          <Choice
            label="Base’s config"
            name="base_config"
            defaultValue={baseConfig}
            options={[["", "the same"], ...others.map((other) => other.config)]}
          />
        )}
        <button type="submit">Compare</button>
      </form>
      <datalist id="revisions">
        {[...(branches.data?.items ?? []), ...(releases.data?.items ?? [])].map(
          ({ name }, index) => (
            <option key={index} value={name} />
          ),
        )}
        {groupBy(runs, (run) => run.commit).map(([run]) => (
          <option key={run.commit} value={revision(run.commit)} label={clipped(run.subject, 60)} />
        ))}
      </datalist>
      {base && head && <Differences {...place} base={base} head={head} base_config={baseConfig} />}
    </>
  );
}
