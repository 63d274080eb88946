import { route } from "../../api/hooks";
import type { Change } from "../../api/types";
import { formatValue } from "../../format/units";
import { pointsByKind } from "../history/nodeKinds";
import { Sparkline } from "./Sparkline";

const COMMITS = 50;

/** A series' values around its change. */
export function ChangeSparkline({ change }: { change: Change }) {
  const query = { around: change.bad_commit, limit: COMMITS, branch: change.branch };
  const params = { path: { id: change.series.id }, query };
  const options = { refetchInterval: false } as const;
  const near =
    route.useQuery("get", "/api/v1/series/{id}/history", { params }, options).data?.items ?? [];
  const bad = near.find((point) => point.commit === change.bad_commit);
  if (!bad) return null;
  // One kind of node, since a line through all of them would zigzag.
  const kind =
    change.node_kinds.find((each) => each.after === change.after)?.name ??
    pointsByKind([bad])[0]?.node_kind;
  const alike = pointsByKind(near).filter((point) => point.node_kind === kind);
  const step = alike.findIndex((point) => point.position >= bad.position);
  if (step < 0) return null;
  return (
    <>
      <Sparkline
        values={alike.map((point) => point.value)}
        step={step}
        colour={change.kind === "regression" ? "var(--bad)" : "var(--good)"}
      />
      {[change.before, change.after]
        .map((value) => formatValue(value, change.series.unit))
        .join(" → ")}
    </>
  );
}
