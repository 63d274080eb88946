import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useParams } from "react-router-dom";
import { runQuery } from "../../api/runs";
import type { Run } from "../../api/types";
import { Facts } from "../../components/Facts";
import { FailureLogs } from "../../components/FailureLogs";
import { Loaded } from "../../components/Loaded";
import { counted, formatJson, formatMoment } from "../../format/text";
import { PageTitle } from "../../shell/PageTitle";
import { Shell } from "../../shell/Shell";
import { Launches, splitContext } from "./Launches";
import { ResultsTable } from "./ResultsTable";
import { Retraction } from "./Retraction";
import { useCommitNames } from "../../shell/useCommitNames";

export function RunPage() {
  const query = useQuery(runQuery(useParams().id ?? ""));
  return (
    <Shell project={query.data?.project}>
      <Loaded query={query} what="the run">
        {(run) => <RunDetails run={run} />}
      </Loaded>
    </Shell>
  );
}

function RunDetails({ run }: { run: Run }) {
  const names = useCommitNames();
  const { commit, results } = run;
  const measured = results.filter((result) => result.status === "ok");
  const failed = results.filter((result) => result.status !== "ok");
  const disturbed = results.filter((result) => result.disturbed).length;
  const { defaults, ...context } = run.context;
  const { launches, facts } = splitContext(context);
  const origin: [string, ReactNode][] = names.isLabel(commit.hash)
    ? [["Release", commit.subject]]
    : [
        ["Commit", <code>{commit.hash}</code>],
        ["Subject", commit.subject || "–"],
        ["Committed", formatMoment(commit.committed_at)],
      ];
  return (
    <>
      <PageTitle>{`Run of ${names.show(commit.hash)} on ${run.machine}`}</PageTitle>
      <Facts
        facts={[
          ...origin,
          ["Branch", run.branch ?? "the main branch"],
          ["Config", run.config],
          ["Started", formatMoment(run.started_at)],
        ]}
      />
      <Retraction run={run} />
      {results.length === 0 && (
        <p className="notice" role="status">
          Same code: {Object.keys(run.code).join(", ")} did not change at this commit, so a
          neighbour’s launches stand for it.
        </p>
      )}
      {disturbed > 0 && (
        <p className="notice" role="status">
          Other processes used the cores during {counted(disturbed, "result")} of this run.
          Disturbed results raise no alert and decide no verdict. Measure again when the machine is
          quiet.
        </p>
      )}
      {Object.keys({ ...run.runtime, ...run.dependencies }).length > 0 && (
        <div className="columns">
          <FactsSection title="Runtime" facts={run.runtime} />
          <FactsSection title="Dependencies" facts={run.dependencies} />
        </div>
      )}
      <div className="columns">
        <FactsSection title="Environment" facts={run.environment} />
        <FactsSection title="Context" facts={facts} />
      </div>
      {typeof defaults === "object" && defaults && (
        <FactsSection title="Run-time defaults" facts={{ ...defaults }} />
      )}
      {failed.length > 0 && (
        <section className="card">
          <h2>Results without a value</h2>
          <FailureLogs failures={failed} />
        </section>
      )}
      {measured.length > 0 && <ResultsTable run={run} results={measured} />}
      {launches.length > 0 && <Launches launches={launches} />}
    </>
  );
}

function FactsSection({ title, facts }: { title: string; facts: Run["environment"] }) {
  return (
    <section className="card">
      <h2>{title}</h2>
      <div className="many-facts" tabIndex={0}>
        <Facts facts={Object.entries(facts).map(([name, value]) => [name, formatFact(value)])} />
      </div>
    </section>
  );
}

const formatFact = (value: unknown) =>
  Array.isArray(value) && value.length > 0 ? value.map(formatJson).join("\n") : formatJson(value);
