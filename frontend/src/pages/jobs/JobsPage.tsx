import { inProject, route } from "../../api/hooks";
import { unlessDenied } from "../../api/queryClient";
import { Loaded } from "../../components/Loaded";

import { NeedsRole } from "../../session/NeedsRole";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { JobTable } from "./JobTable";
import { NewJob } from "./NewJob";

import { SOME_MACHINE } from "../../session/useSession";

export function JobsPage() {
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
        <NeedsRole least="triage" to="spend node-hours" machine={SOME_MACHINE}>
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
              <JobTable jobs={items} />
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
