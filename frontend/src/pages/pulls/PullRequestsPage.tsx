import { Link } from "react-router-dom";
import { useConnection, type PullRequest } from "../../api/forge";
import { inProject, route } from "../../api/hooks";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { Verdict } from "../../components/Verdict";
import { clipped } from "../../format/text";
import { jobUrl, projectUrl } from "../../routes";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";

export function PullRequestsPage() {
  const project = useProject();
  return (
    <>
      <PageTitle>Pull requests</PageTitle>
      <Loaded query={useConnection(project)} what="the forge">
        {(connection) =>
          connection ? (
            <>
              {connection.last_error && (
                <p className="notice bad">This may be out of date: {connection.last_error}.</p>
              )}
              <OpenPullRequests repository={connection.repository} />
            </>
          ) : (
            <p className="empty">
              No repository is connected, or it is private and you are not signed in. An admin
              connects one in <Link to={`${projectUrl(project)}/settings`}>Settings</Link>.
            </p>
          )
        }
      </Loaded>
    </>
  );
}

function OpenPullRequests({ repository }: { repository: string }) {
  const all = inProject(useProject(), { limit: 10_000 });
  const query = route.useQuery("get", "/api/v1/projects/{name}/pull-requests", all);
  return (
    <Loaded query={query} what="the pull requests">
      {({ items }) =>
        items.length === 0 ? (
          <p className="empty">{repository} has no open pull request.</p>
        ) : (
          <>
            <p className="muted">
              To measure one, comment <code>/perf</code> on it, or <code>/perf gups ranks=64</code>.
            </p>
            <Table
              label="Open pull requests"
              rows={items}
              columns={[
                { title: "Number", cell: (pull) => pull.number },
                {
                  title: "Title",
                  wraps: true,
                  cell: ({ url, title }) => (
                    <a href={url} rel="noreferrer">
                      {title}
                    </a>
                  ),
                },
                { title: "Author", cell: (pull) => pull.author },
                { title: "Verdict", wraps: true, cell: (pull) => <Verdicts pull={pull} /> },
              ]}
            />
          </>
        )
      }
    </Loaded>
  );
}

function Verdicts({ pull }: { pull: PullRequest }) {
  const project = useProject();
  if (pull.jobs.length === 0 && !pull.is_waiting)
    return <span className="muted">not measured</span>;
  return (
    <>
      {pull.jobs.map((job) => (
        <div key={job.id}>
          <Verdict>{job.verdict ?? job.state}</Verdict>{" "}
          {job.head !== pull.head && <Verdict>outdated</Verdict>}{" "}
          <Link to={jobUrl(project, job.id)}>{job.machine}</Link>: {clipped(job.status, 160)}
        </div>
      ))}
      {pull.is_waiting && <div>It waits for a runner that builds pull requests.</div>}
    </>
  );
}
