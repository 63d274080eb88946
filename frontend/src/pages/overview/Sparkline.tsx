import { route } from "../../api/hooks";
import type { Change } from "../../api/types";
import { formatValue } from "../../format/units";

const [WIDTH, HEIGHT, MARGIN] = [160, 44, 4];
const COMMITS = 50;

/** The change in the alert's summary. Drawn by hand, so that the first page needs no Plotly. */
export function Sparkline({ alertId: id }: { alertId: number }) {
  const params = { path: { id }, query: { limit: 1 } };
  const change = route.useQuery("get", "/api/v1/alerts/{id}/changes", { params }).data?.items[0];
  return <div className="sparkline">{change && <ValuesAroundChange change={change} />}</div>;
}

function ValuesAroundChange({ change }: { change: Change }) {
  const query = { around: change.bad_commit, limit: COMMITS, branch: change.branch };
  const params = { path: { id: change.series.id }, query };
  const near = route.useQuery("get", "/api/v1/series/{id}/history", { params }).data?.items ?? [];
  const step = near.findIndex((point) => point.commit === change.bad_commit);
  if (step < 1) return null;
  const values = near.map((point) => point.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => [
    MARGIN + ((WIDTH - 2 * MARGIN) * index) / (values.length - 1),
    MARGIN + ((HEIGHT - 2 * MARGIN) * (most - value)) / (most - least || 1),
  ]);
  const beforeAndAfter = [change.before, change.after]
    .map((value) => formatValue(value, change.series.unit))
    .join(" → ");
  return (
    <>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true" fill="none" strokeWidth={1.5}>
        <polyline points={points.slice(0, step).join(" ")} stroke="var(--muted)" />
        <polyline
          points={points.slice(step - 1).join(" ")}
          stroke={change.kind === "regression" ? "var(--bad)" : "var(--good)"}
        />
      </svg>
      {beforeAndAfter}
    </>
  );
}
