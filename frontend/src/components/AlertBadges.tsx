import { Verdict } from "./Verdict";
import type { Alert } from "../api/types";
import { STATE_NAMES } from "../format/alerts";

export function AlertBadges({ alert }: { alert: Alert }) {
  return (
    <span className="badges">
      <span className={`badge ${alert.kind === "improvement" ? "good" : "bad"}`}>{alert.kind}</span>
      <span className={alert.priority === "high" ? "badge bad" : "badge"}>
        {alert.priority} priority
      </span>
      {alert.branch && <span className="badge">branch {alert.branch}</span>}
      {alert.shape !== "step" && <span className="badge">{alert.shape}</span>}
      <span className="badge">
        {alert.suspected ? "suspected" : STATE_NAMES[alert.state].toLowerCase()}
      </span>
      {alert.confirmation && alert.confirmation.verdict !== "pending" && (
        <Verdict>{alert.confirmation.verdict}</Verdict>
      )}
      {alert.withdrawn && <span className="badge">withdrawn</span>}
    </span>
  );
}
