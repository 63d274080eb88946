import { Link, Navigate, useParams } from "react-router-dom";
import { alertUrl, jobUrl, pageUrl, runUrl } from "../../routes";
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
import { describeJob, placeOfJob } from "./describeJob";
import { useCommitNames } from "../../shell/useCommitNames";
import { useQuery } from "@tanstack/react-query";
import { agentsQuery } from "../../api/machines";
import { useProject } from "../../shell/useProject";
import { statusOf } from "./waiting";

const isUnfinished = (job?: JobSummary) => job?.state === "queued" || job?.state === "running";

export function JobPage() {
  const names = useCommitNames();
  const project = useProject();
  const agents = useQuery(agentsQuery(project)).data;
  const id = Number(useParams().id);
  const query = route.useQuery("get", "/api/v1/jobs/{id}", byId(id), {
    refetchInterval: ({ state }) => isUnfinished(state.data) && 2_000,
  });
  return (
    <Loaded query={query} what="the job">
      {(job) =>
        job.project !== project ? (
          <Navigate to={jobUrl(job.project, id)} replace />
        ) : (
          <>
            <PageTitle>{describeJob(job, names)}</PageTitle>
            <Facts
              facts={[
                [job.verdict ? "Verdict" : "State", <Verdict>{job.verdict ?? job.state}</Verdict>],
                ["Status", <span role="status">{statusOf(job, agents)}</span>],
                ["Machine", placeOfJob(job)],
                [
                  "Queued",
                  `${formatMoment(job.created_at)}, by ${job.created_by ?? "the service"}`,
                ],
                ["Node-hours", formatNumber(job.node_hours)],
              ]}
            />
            <p className="links">
              {job.alert_id !== null && (
                <Link to={alertUrl(job.project, job.alert_id)}>Its alert</Link>
              )}
              {job.result?.run_ids.map((run, index) => (
                <Link key={run} to={runUrl(run)}>
                  Run {index + 1}
                </Link>
              ))}
              {job.kind === "compare" && job.result?.base && job.result.comparisons.length > 0 && (
                <Link
                  to={pageUrl(job, "jobs", {
                    kind: "explain",
                    base: names.label(job.result.base),
                    head: names.label(job.result.head),
                    families: job.result.comparisons[0]?.series.benchmark,
                  })}
                >
                  Profile both builds
                </Link>
              )}
            </p>
            {isUnfinished(job) && (
              <NeedsRole least="triage" to="cancel it" machine={job.machine}>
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
        )
      }
    </Loaded>
  );
}
