import { Link } from "react-router-dom";
import { alertUrl } from "../../routes";
import type { Line } from "../../charts/history/data";
import { ChangeSize } from "../../components/ChangeSize";
import { CommitName } from "../../components/CommitName";
import { Table } from "../../components/Table";
import { formatValue } from "../../format/units";
import { Marker } from "../../series/VariantName";
import { useProject } from "../../shell/useProject";

export function MarkedChanges({ lines }: { lines: Line[] }) {
  const project = useProject();
  const changes = lines.flatMap(({ changes, name, style }) =>
    changes.map((change) => ({ ...change, name, style })),
  );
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
            title: "Series",
            cell: ({ name, style }) => (
              <>
                <Marker style={style} />
                {name}
              </>
            ),
          },
          {
            title: "Value",
            numeric: true,
            cell: ({ before, after, series: { unit } }) =>
              `${formatValue(before, unit)} → ${formatValue(after, unit)}`,
          },
          {
            title: "Change (95% interval)",
            numeric: true,
            cell: (change) => <ChangeSize change={change} />,
          },
        ]}
      />
    </section>
  );
}
