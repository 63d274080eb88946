import { Link } from "react-router-dom";
import { alertUrl, failuresUrl } from "../../routes";
import type { Alert } from "../../api/types";
import { CommitName } from "../../components/CommitName";

/** The alert's current status, with links to the details. */
export function AlertStatus({ alert }: { alert: Alert }) {
  if (alert.merged_into !== null) {
    return (
      <p className="notice">
        This alert was merged into{" "}
        <Link to={alertUrl(alert.project, alert.merged_into)}>another</Link>.
      </p>
    );
  }
  return (
    <>
      {alert.withdrawn && (
        <p className="notice">
          This alert is withdrawn: after later results, a force-push or a changed setting, the data
          no longer supports it.
        </p>
      )}
      {alert.fixed_commit !== null && (
        <p className="notice">
          Its series recovered at <CommitName hash={alert.fixed_commit} />.
        </p>
      )}
      {alert.kind === "failure" && (
        <p>
          <Link to={failuresUrl(alert.project)}>The failures</Link> have the logs.
        </p>
      )}
      {alert.note && <p>Note: {alert.note}</p>}
      {alert.ticket && (
        <p>
          Ticket:{" "}
          <a href={alert.ticket} rel="noreferrer">
            {alert.ticket}
          </a>
        </p>
      )}
    </>
  );
}
