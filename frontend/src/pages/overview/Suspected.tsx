import { useQuery } from "@tanstack/react-query";
import { alertsQuery } from "../../api/alerts";
import { AlertItem } from "./AlertItem";

export function Suspected({ project }: { project: string }) {
  const { data: suspected = [] } = useQuery(alertsQuery(project, true));
  if (suspected.length === 0) return null;
  return (
    <section>
      <h2>Suspected</h2>
      <p className="muted">
        Too recent to tell from a bad night. A re-run or later commits will bear each out, or not.
      </p>
      <ul className="card alerts">
        {suspected.map((alert) => (
          <AlertItem key={alert.id} alert={alert} />
        ))}
      </ul>
    </section>
  );
}
