import { Link } from "react-router-dom";
import { alertAddress, failuresAddress } from "../../addresses";
import type { Alert } from "../../api/types";
import { CommitName } from "../../components/CommitName";

/** What has become of the alert, and where to read on. */
export function Standing({ alert }: { alert: Alert }) {
  if (alert.merged_into !== null) {
    return (
      <p className="notice">
        This alert was merged into{" "}
        <Link to={alertAddress(alert.project, alert.merged_into)}>another</Link>.
      </p>
    );
  }
  return (
    <>
      {alert.withdrawn && (
        <p className="notice">
          This alert is withdrawn: later results, a force-push or a setting took its evidence away.
        </p>
      )}
      {alert.fixed_commit !== null && (
        <p className="notice">
          Its series returned at <CommitName hash={alert.fixed_commit} />.
        </p>
      )}
      {alert.kind === "failure" && (
        <p>
          <Link to={failuresAddress(alert.project)}>The failures</Link> have the logs.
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
