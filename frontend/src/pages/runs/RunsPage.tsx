import { Link } from "react-router-dom";
import { failuresUrl, pageUrl, runUrl } from "../../routes";
import { inProject, route } from "../../api/hooks";
import { CommitLink } from "../../components/CommitLink";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { clipped, formatMoment } from "../../format/text";
import { describePlace } from "../../series/identity";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useScope } from "../../shell/useScope";
import { RunFilters } from "./RunFilters";
import { useCommitNames } from "../../shell/useCommitNames";

export function RunsPage() {
  const names = useCommitNames();
  const scope = useScope();
  const { project, ...where } = scope;
  const { urlParams, set } = useQueryParams();
  const [commit, cursor] = [
    urlParams.get("commit") ?? undefined,
    urlParams.get("cursor") ?? undefined,
  ];
  const failed = urlParams.has("failed");
  const isFiltered = failed || Object.values(where).some(Boolean);
  const query = route.useQuery(
    "get",
    "/api/v1/projects/{name}/runs",
    inProject(project, { ...where, failed, commit, cursor, order: "started" as const, limit: 50 }),
  );
  return (
    <>
      <PageTitle>{commit ? `Runs of ${names.showRevision(commit)}` : "Runs"}</PageTitle>
      <p>
        A run has its samples and environment. <Link to={failuresUrl(project)}>The failures</Link>{" "}
        have the logs of all runs.
      </p>
      <RunFilters />
      <Loaded query={query} what="the runs">
        {({ items, next }) =>
          items.length > 0 ? (
            <>
              <Table
                label="Runs"
                rows={items}
                columns={[
                  {
                    title: "Started",
                    cell: (run) => (
                      <>
                        <Link to={runUrl(run.id)}>{formatMoment(run.started_at)}</Link>{" "}
                        {run.retracted && <span className="badge">retracted</span>}
                      </>
                    ),
                  },
                  {
                    title: "Commit",
                    cell: (run) => (
                      <CommitLink hash={run.commit} subject={clipped(run.subject, 70)} />
                    ),
                  },
                  { title: "Branch", cell: (run) => clipped(run.branch, 40) },
                  { title: "On", cell: describePlace },
                  { title: "Failures", numeric: true, cell: (run) => run.failures || "–" },
                ]}
              />
              {next && (
                <p>
                  <button onClick={() => set("cursor", [next])}>Older runs</button>
                </p>
              )}
            </>
          ) : isFiltered ? (
            <p className="empty">No run passes these filters.</p>
          ) : commit ? (
            <p className="empty">
              This commit has not been measured.{" "}
              <Link to={pageUrl(scope, "jobs", { kind: "run", head: commit })}>Start a job</Link>{" "}
              for it.
            </p>
          ) : (
            <EmptyState>This project has no runs yet.</EmptyState>
          )
        }
      </Loaded>
    </>
  );
}
