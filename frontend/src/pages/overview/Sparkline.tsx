import { useQuery } from "@tanstack/react-query";
import { route } from "../../api/hooks";
import { historyQuery } from "../../api/series";
import type { Change } from "../../api/types";
import { formatValue } from "../../format/units";

const [WIDTH, HEIGHT, MARGIN] = [160, 44, 4];
const COMMITS_EACH_SIDE = 25;

/** The alert's largest change. Drawn by hand, so that the first page needs no Plotly. */
export function Sparkline({ alertId: id }: { alertId: number }) {
  const params = { path: { id }, query: { limit: 1 } };
  const change = route.useQuery("get", "/api/v1/alerts/{id}/changes", { params }).data?.items[0];
  return <div className="sparkline">{change && <Around change={change} />}</div>;
}

function Around({ change }: { change: Change }) {
  const all = useQuery(historyQuery(change.series.id)).data ?? [];
  const step = all.findIndex((point) => point.commit === change.bad_commit);
  if (step < 1) return null;
  const first = Math.max(step - COMMITS_EACH_SIDE, 0);
  const values = all.slice(first, step + COMMITS_EACH_SIDE).map((point) => point.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => [
    MARGIN + ((WIDTH - 2 * MARGIN) * index) / (values.length - 1),
    MARGIN + ((HEIGHT - 2 * MARGIN) * (most - value)) / (most - least || 1),
  ]);
  const levels = [change.before, change.after]
    .map((it) => formatValue(it, change.series.unit))
    .join(" → ");
  return (
    <>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true" fill="none" strokeWidth={1.5}>
        <polyline points={points.slice(0, step - first).join(" ")} stroke="var(--muted)" />
        <polyline
          points={points.slice(step - first - 1).join(" ")}
          stroke={change.kind === "regression" ? "var(--bad)" : "var(--good)"}
        />
      </svg>
      {levels}
    </>
  );
}
