import { Verdict } from "./Verdict";
import type { Alert } from "../api/types";
import { standingOf } from "../format/alerts";

export function AlertBadges({ alert }: { alert: Alert }) {
  return (
    <span className="badges">
      <span className={`badge ${alert.kind === "improvement" ? "good" : "bad"}`}>{alert.kind}</span>
      <span className={alert.priority === "high" ? "badge bad" : "badge"}>
        {alert.priority} priority
      </span>
      {alert.branch && <span className="badge">branch {alert.branch}</span>}
      {alert.shape !== "step" && <span className="badge">{alert.shape}</span>}
      {standingOf(alert).map((word) => (
        <span key={word} className="badge">
          {word}
        </span>
      ))}
      {alert.confirmation && alert.confirmation.verdict !== "pending" && (
        <Verdict>{alert.confirmation.verdict}</Verdict>
      )}
    </span>
  );
}
