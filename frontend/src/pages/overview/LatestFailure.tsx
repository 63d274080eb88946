import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { failuresUrl } from "../../routes";
import { FAILED_STATUSES, failuresQuery } from "../../api/runs";
import { CommitName } from "../../components/CommitName";
import { formatMoment } from "../../format/text";

export function LatestFailure({ project }: { project: string }) {
  const latest = useInfiniteQuery(failuresQuery(project, FAILED_STATUSES, 1)).data?.[0];
  if (!latest) return null;
  return (
    <p className="muted">
      The latest run with a failure was of <CommitName hash={latest.commit} /> on {latest.machine},
      branch {latest.branch}, {formatMoment(latest.started_at)}.{" "}
      <Link to={failuresUrl(project)}>See the failures</Link>.
    </p>
  );
}
