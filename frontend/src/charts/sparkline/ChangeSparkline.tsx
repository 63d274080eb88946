import { route } from "../../api/hooks";
import type { Change } from "../../api/types";
import { formatValue } from "../../format/units";
import { Sparkline } from "./Sparkline";

const COMMITS = 50;

/** A series' values around its change. */
export function ChangeSparkline({ change }: { change: Change }) {
  const query = { around: change.bad_commit, limit: COMMITS, branch: change.branch };
  const params = { path: { id: change.series.id }, query };
  const options = { refetchInterval: false } as const;
  const near =
    route.useQuery("get", "/api/v1/series/{id}/history", { params }, options).data?.items ?? [];
  const step = near.findIndex((point) => point.commit === change.bad_commit);
  if (step < 0) return null;
  return (
    <>
      <Sparkline
        values={near.map((point) => point.value)}
        step={step}
        colour={change.kind === "regression" ? "var(--bad)" : "var(--good)"}
      />
      {[change.before, change.after]
        .map((value) => formatValue(value, change.series.unit))
        .join(" → ")}
    </>
  );
}
