import { Link } from "react-router-dom";
import { alertUrl } from "../../routes";
import type { History } from "../../charts/history/data";
import { ChangeSize } from "../../components/ChangeSize";
import { CommitName } from "../../components/CommitName";
import { Table } from "../../components/Table";
import { formatValue } from "../../format/units";
import { VariantName } from "../../series/VariantName";
import type { StyleOf } from "../../series/variantStyles";
import { useProject } from "../../shell/useProject";

export function MarkedChanges({ histories, styleOf }: { histories: History[]; styleOf: StyleOf }) {
  const project = useProject();
  const changes = histories.flatMap((history) => history.changes);
  if (changes.length === 0) return null;
  return (
    <section>
      <h2>Changes</h2>
      <Table
        label="Changes"
        rows={changes}
        columns={[
          {
            title: "Alert",
            cell: ({ alert_id: id, series }) => (
              <Link to={`${alertUrl(project, id)}?series=${series.id}`}>Alert {id}</Link>
            ),
          },
          { title: "First after", cell: (change) => <CommitName hash={change.bad_commit} /> },
          {
            title: "Variant",
            cell: ({ series }) => <VariantName variant={series.variant} styleOf={styleOf} />,
          },
          {
            title: "Value",
            numeric: true,
            cell: ({ before, after, series: { unit } }) =>
              `${formatValue(before, unit)} → ${formatValue(after, unit)}`,
          },
          { title: "Change", numeric: true, cell: (change) => <ChangeSize change={change} /> },
        ]}
      />
    </section>
  );
}
