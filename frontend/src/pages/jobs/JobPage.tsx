import { Link, useParams } from "react-router-dom";
import { alertUrl, runUrl } from "../../routes";
import { api, bodyOf } from "../../api/client";
import { byId, route } from "../../api/hooks";
import type { JobSummary } from "../../api/types";
import { ComparisonTable } from "../../components/ComparisonTable";
import { Explanation } from "../../components/explanation/Explanation";
import { JobFiles } from "../../components/explanation/JobFiles";
import { Facts } from "../../components/Facts";
import { Action } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Log } from "../../components/Log";
import { Verdict } from "../../components/Verdict";
import { formatMoment } from "../../format/text";
import { formatNumber } from "../../format/units";
import { NeedsRole } from "../../session/NeedsRole";
import { PageTitle } from "../../shell/PageTitle";
import { describeJob } from "./describeJob";
import { useCommitNames } from "../../shell/useCommitNames";

const isUnfinished = (job?: JobSummary) => job?.state === "queued" || job?.state === "running";

export function JobPage() {
  const names = useCommitNames();
  const id = Number(useParams().id);
  const query = route.useQuery("get", "/api/v1/jobs/{id}", byId(id), {
    refetchInterval: ({ state }) => isUnfinished(state.data) && 2_000,
  });
  return (
    <Loaded query={query} what="the job">
      {(job) => (
        <>
          <PageTitle>{describeJob(job, names)}</PageTitle>
          <Facts
            facts={[
              [job.verdict ? "Verdict" : "State", <Verdict>{job.verdict ?? job.state}</Verdict>],
              [
                "Status",
                <span role="status">
                  {job.status || `It waits for an agent on ${job.machine}.`}
                </span>,
              ],
              ["Machine", job.machine + (job.config ? ` (${job.config})` : "")],
              ["Queued", `${formatMoment(job.created_at)}, by ${job.created_by ?? "the service"}`],
              ["Node-hours", formatNumber(job.node_hours)],
            ]}
          />
          <p>
            {job.alert_id !== null && (
              <Link to={alertUrl(job.project, job.alert_id)}>Its alert</Link>
            )}
            {job.result?.run_ids.map((run, index) => (
              <Link key={run} to={runUrl(run)}>{` Run ${index + 1} `}</Link>
            ))}
          </p>
          {isUnfinished(job) && (
            <NeedsRole least="triage" to="cancel it">
              <Action write={() => bodyOf(api.POST("/api/v1/jobs/{id}/cancel", byId(id)))}>
                Cancel the job
              </Action>
            </NeedsRole>
          )}
          <Explanation job={job} />
          <JobFiles job={job} />
          {job.result?.comparisons[0] && <ComparisonTable rows={job.result.comparisons} />}
          {job.log && (
            <>
              <h2>The log’s last lines</h2>
              <Log>{job.log}</Log>
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
