import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { runUrl } from "../../routes";
import { FAILED_STATUSES, failuresQuery } from "../../api/runs";
import type { Failure, Status } from "../../api/types";
import { CommitName } from "../../components/CommitName";
import { FailureLogs } from "../../components/FailureLogs";
import { Loaded } from "../../components/Loaded";
import { formatMoment } from "../../format/text";
import { groupBy, type Group } from "../../groupBy";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";

const PAGE_SIZE = 500;

export function FailuresPage() {
  const { urlParams, set } = useQueryParams();
  const withUnsupported = urlParams.has("unsupported");
  const statuses: Status[] = withUnsupported
    ? [...FAILED_STATUSES, "unsupported"]
    : FAILED_STATUSES;
  const query = useInfiniteQuery(failuresQuery(useProject(), statuses, PAGE_SIZE));
  return (
    <>
      <PageTitle>Failures</PageTitle>
      <label>
        <input
          type="checkbox"
          checked={withUnsupported}
          onChange={() => set("unsupported", withUnsupported ? [] : ["1"])}
        />{" "}
        Also show what the runtime does not support
      </label>
      <Loaded query={query} what="the failures">
        {(failures) =>
          failures.length === 0 ? (
            <p className="empty">
              No result has failed, timed out or given a wrong answer. Any that does will be listed
              here with the tail of its log.
            </p>
          ) : (
            groupBy(failures, (failure) => failure.run_id).map((ofRun) => (
              <FailedRun key={ofRun[0].run_id} failures={ofRun} />
            ))
          )
        }
      </Loaded>
      {query.hasNextPage && <p className="muted">The last run above may have more failures.</p>}
      {query.hasNextPage && (
        <button disabled={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
          {query.isFetchNextPageError ? "Could not load more. Try again" : "Show more failures"}
        </button>
      )}
    </>
  );
}

function FailedRun({ failures }: { failures: Group<Failure> }) {
  const [run] = failures;
  return (
    <section className="card">
      <h2>
        <CommitName hash={run.commit} subject={run.subject} />
      </h2>
      <p className="muted">
        <Link to={runUrl(run.run_id)}>Run of {formatMoment(run.started_at)}</Link> on {run.machine},
        config {run.config}, branch {run.branch}
      </p>
      <FailureLogs failures={failures} />
    </section>
  );
}
