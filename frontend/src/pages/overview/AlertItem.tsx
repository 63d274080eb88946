import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { route } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { ChangeSparkline } from "../../charts/sparkline/ChangeSparkline";
import { WhenInView } from "../../charts/sparkline/WhenInView";
import { AlertBadges } from "../../components/AlertBadges";
import { CommitName } from "../../components/CommitName";
import { describeMachineNote, placeOf } from "../../format/alerts";
import { clipped, counted, formatMoment } from "../../format/text";
import { alertUrl } from "../../routes";

export function AlertItem({ alert, checkbox }: { alert: Alert; checkbox?: ReactNode }) {
  return (
    <li>
      {checkbox}
      <div>
        <Link to={alertUrl(alert.project, alert.id)}>{alert.summary}</Link>
        <div className="alert-facts">
          <AlertBadges alert={alert} />
          <span>#{alert.id}</span>
          <span>cause: {alert.cause}</span>
          <span>on {placeOf(alert)}</span>
          <span>
            <CommitName hash={alert.good_commit} /> → <CommitName hash={alert.bad_commit} />
          </span>
          {alert.fixed_commit && (
            <span>
              recovered at <CommitName hash={alert.fixed_commit} />
            </span>
          )}
          <span>{counted(alert.series_count, "series", "series")}</span>
          <span>found {formatMoment(alert.created_at)}</span>
          {alert.assignee && <span>assigned to {alert.assignee}</span>}
          {alert.ticket && <span>ticket {clipped(alert.ticket, 60)}</span>}
        </div>
        {alert.priority_reason && <p className="muted">{alert.priority_reason}</p>}
        {alert.note && <p className="muted">Note: {clipped(alert.note, 200)}</p>}
        {alert.machine_notes.map((note) => (
          <p key={note.id} className="muted">
            {clipped(describeMachineNote(note), 200)}
          </p>
        ))}
      </div>
      {alert.kind !== "failure" && (
        <WhenInView>
          <HeadlineSparkline alert={alert} />
        </WhenInView>
      )}
    </li>
  );
}

function HeadlineSparkline({ alert: { id } }: { alert: Alert }) {
  const params = { path: { id }, query: { limit: 1 } };
  const change = route.useQuery("get", "/api/v1/alerts/{id}/changes", { params }).data?.items[0];
  return change && <ChangeSparkline change={change} />;
}
