import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router-dom";
import { runQuery } from "../../api/runs";
import type { Run } from "../../api/types";
import { Facts } from "../../components/Facts";
import { FailureLogs } from "../../components/FailureLogs";
import { Loaded } from "../../components/Loaded";
import { formatJson, formatMoment, shortHash } from "../../format/text";
import { PageTitle } from "../../shell/PageTitle";
import { Shell } from "../../shell/Shell";
import { ResultsTable } from "./ResultsTable";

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
  const { commit, results } = run;
  const measured = results.filter((result) => result.status === "ok");
  const failed = results.filter((result) => result.status !== "ok");
  return (
    <>
      <PageTitle>{`Run of ${shortHash(commit.hash)} on ${run.machine}`}</PageTitle>
      <Facts
        facts={[
          ["Commit", <code>{commit.hash}</code>],
          ["Subject", commit.subject || "–"],
          ["Committed", formatMoment(commit.committed_at)],
          ["Branch", run.branch ?? "the main branch"],
          ["Config", run.config],
          ["Started", formatMoment(run.started_at)],
        ]}
      />
      <div className="columns">
        <Recorded title="Environment" facts={run.environment} />
        <Recorded title="Context" facts={run.context} />
      </div>
      {failed.length > 0 && (
        <section className="card">
          <h2>Results without a value</h2>
          <FailureLogs failures={failed} />
        </section>
      )}
      {measured.length > 0 && <ResultsTable run={run} results={measured} />}
    </>
  );
}

function Recorded({ title, facts }: { title: string; facts: Run["environment"] }) {
  return (
    <section className="card">
      <h2>{title}</h2>
      <Facts facts={Object.entries(facts).map(([name, value]) => [name, formatFact(value)])} />
    </section>
  );
}

const formatFact = (value: unknown) =>
  Array.isArray(value) && value.length > 0 ? value.map(formatJson).join("\n") : formatJson(value);
