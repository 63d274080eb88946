import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { alertsQuery } from "../../api/alerts";
import { api, bodyOf } from "../../api/client";
import { byId } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { CommitName } from "../../components/CommitName";
import { Action } from "../../components/Form";
import { Ticket } from "../../components/Ticket";
import { describeMachineNote } from "../../format/alerts";
import { alertUrl } from "../../routes";
import { useRole } from "../../session/useSession";

/** What has happened to the alert since it was found, and what people wrote about it. */
export function AlertStatus({ alert }: { alert: Alert }) {
  const { project, merged_into: host } = alert;
  const absorbed = useQuery(alertsQuery(project, { merged_into: alert.id })).data ?? [];
  return (
    <>
      {host !== null && (
        <div className="notice">
          This alert was merged into <Link to={alertUrl(project, host)}>alert {host}</Link>.{" "}
          <UndoMerge alert={alert} />
        </div>
      )}
      {host === null && alert.withdrawn && (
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
      {alert.machine_notes.map((note) => (
        <p key={note.id} className="notice">
          {describeMachineNote(note)}
        </p>
      ))}
      <Triaged alert={alert} />
      {absorbed.map((other) => (
        <section key={other.id} className="card" aria-label={`Merged alert ${other.id}`}>
          It includes <Link to={alertUrl(project, other.id)}>alert {other.id}</Link>:{" "}
          {other.summary} <UndoMerge alert={other} />
          <Triaged alert={other} />
        </section>
      ))}
    </>
  );
}

function Triaged({ alert: { assignee, note, ticket } }: { alert: Alert }) {
  return (
    <>
      {assignee && <p>Assigned to {assignee}.</p>}
      {note && <p className="written">Note: {note}</p>}
      {ticket && (
        <p>
          Ticket: <Ticket>{ticket}</Ticket>
        </p>
      )}
    </>
  );
}

function UndoMerge({ alert }: { alert: Alert }) {
  if (!useRole("triage", alert.project, alert.machine)) return null;
  return (
    <Action write={() => bodyOf(api.DELETE("/api/v1/alerts/{id}/merge", byId(alert.id)))}>
      Undo the merge
    </Action>
  );
}
