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
        These changes are too recent to tell apart from noise. A re-run or later commits will
        confirm or dismiss each one.
      </p>
      <ul className="card alerts">
        {suspected.map((alert) => (
          <AlertItem key={alert.id} alert={alert} />
        ))}
      </ul>
    </section>
  );
}
