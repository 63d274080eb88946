import { Link } from "react-router-dom";
import { jobUrl } from "../../routes";
import { inProject, route } from "../../api/hooks";
import { unlessDenied } from "../../api/queryClient";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { Verdict } from "../../components/Verdict";
import { clipped, formatMoment } from "../../format/text";
import { NeedsRole } from "../../session/NeedsRole";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { describeJob } from "./describeJob";
import { NewJob } from "./NewJob";
import { useCommitNames } from "../../shell/useCommitNames";

export function JobsPage() {
  const names = useCommitNames();
  const project = useProject();
  const { urlParams, set } = useQueryParams();
  const page = inProject(project, { cursor: urlParams.get("cursor") ?? undefined, limit: 50 });
  const query = route.useQuery("get", "/api/v1/projects/{name}/jobs", page, {
    refetchInterval: unlessDenied(5_000),
  });
  return (
    <>
      <PageTitle>Jobs</PageTitle>
      <section className="card">
        <h2>Start a job</h2>
        <NeedsRole least="triage" to="spend node-hours">
          <NewJob />
        </NeedsRole>
      </section>
      <Loaded query={query} what="the jobs">
        {({ items, next }) =>
          items.length === 0 ? (
            <p className="empty">
              No jobs yet. Start one above; <code>pgaswatch agent</code> on that machine will take
              it.
            </p>
          ) : (
            <>
              <Table
                label="Jobs"
                rows={items}
                columns={[
                  {
                    title: "Job",
                    cell: (job) => (
                      <Link to={jobUrl(project, job.id)}>{describeJob(job, names)}</Link>
                    ),
                  },
                  { title: "State", cell: (job) => <Verdict>{job.verdict ?? job.state}</Verdict> },
                  { title: "Status", cell: (job) => clipped(job.status, 70) },
                  { title: "Machine", cell: (job) => job.machine },
                  { title: "Queued", cell: (job) => formatMoment(job.created_at) },
                ]}
              />
              {next && (
                <p>
                  <button onClick={() => set("cursor", [next])}>Older jobs</button>
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </>
  );
}
