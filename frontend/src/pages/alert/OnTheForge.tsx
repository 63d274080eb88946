import { api, bodyOf } from "../../api/client";
import { useConnection } from "../../api/forge";
import { byId, route } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { Action } from "../../components/Form";
import { useRole } from "../../session/useSession";

/** The pull request that brought the alert, and a button that opens its issue. */
export function OnTheForge({ alert }: { alert: Alert }) {
  const connection = useConnection(alert.project).data;
  const pull = route.useQuery("get", "/api/v1/alerts/{id}/pull-request", byId(alert.id), {
    enabled: Boolean(connection),
  }).data;
  const mayOpen = useRole("triage", alert.project) && !alert.ticket;
  if (!connection) return null;
  return (
    <>
      {pull && (
        <p>
          It came with{" "}
          <a href={pull.url} rel="noreferrer">
            pull request {pull.number}: {pull.title}
          </a>
          .
        </p>
      )}
      {mayOpen && (
        <div className="controls">
          <Action write={() => bodyOf(api.POST("/api/v1/alerts/{id}/issue", byId(alert.id)))}>
            {`Open an issue in ${connection.repository}`}
          </Action>
        </div>
      )}
    </>
  );
}
