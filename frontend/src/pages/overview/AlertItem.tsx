import { Sparkline } from "./Sparkline";
import { Link } from "react-router-dom";
import { alertUrl } from "../../routes";
import type { Alert } from "../../api/types";
import { AlertBadges } from "../../components/AlertBadges";
import { CommitName } from "../../components/CommitName";
import { clipped, counted, formatMoment } from "../../format/text";

export function AlertItem({ alert, hasChart = true }: { alert: Alert; hasChart?: boolean }) {
  return (
    <li>
      <div>
        <Link to={alertUrl(alert.project, alert.id)}>{alert.summary}</Link>
        <div className="alert-facts">
          <AlertBadges alert={alert} />
          <span>cause: {alert.cause}</span>
          <span>on {alert.machine}</span>
          <span>
            <CommitName hash={alert.good_commit} /> → <CommitName hash={alert.bad_commit} />
          </span>
          <span>{counted(alert.series_count, "series", "series")}</span>
          <span>found {formatMoment(alert.created_at)}</span>
        </div>
        {alert.priority_reason && <p className="muted">{alert.priority_reason}</p>}
        {alert.note && <p className="muted">Note: {clipped(alert.note, 200)}</p>}
      </div>
      {hasChart && <Sparkline alertId={alert.id} />}
    </li>
  );
}
