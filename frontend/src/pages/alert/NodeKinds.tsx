import type { Change } from "../../api/types";
import { Table } from "../../components/Table";
import { directionOf } from "../../format/alerts";
import { formatValue } from "../../format/units";

export function NodeKinds({ change }: { change: Change }) {
  const { node_kinds: kinds, series } = change;
  if (kinds.length === 0) return null;
  return (
    <section>
      <h2>By kind of node</h2>
      <p className="muted">The medians beside the step, on each kind that ran on both sides.</p>
      <Table
        label="By kind of node"
        rows={kinds}
        columns={[
          { title: "Kind of node", wraps: true, cell: ({ name }) => name },
          { title: "Before", numeric: true, cell: (kind) => formatValue(kind.before, series.unit) },
          { title: "After", numeric: true, cell: (kind) => formatValue(kind.after, series.unit) },
          {
            title: "Moved",
            cell: (kind) =>
              kind.has_moved ? <span className={directionOf(change)}>yes</span> : "no",
          },
        ]}
      />
    </section>
  );
}
