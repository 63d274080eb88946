import { Link } from "react-router-dom";
import type { Launch, Series } from "../../api/types";
import { CommitName } from "../../components/CommitName";
import { Table, type Column } from "../../components/Table";
import { counted } from "../../format/text";
import { formatValue } from "../../format/units";
import { runUrl } from "../../routes";
import { hasFailed, inColumns, thinned } from "./data";

type Row = { launch: Launch; number: number };

/** A chart's launches, for the keyboard and for a screen reader. */
export function LaunchTable({ series, launches }: { series: Series; launches: Launch[] }) {
  const show = (value: number | null) => (value === null ? "–" : formatValue(value, series.unit));
  const ofSamples: Column<Row>[] = [
    { title: "Median", numeric: true, cell: ({ launch }) => show(launch.value) },
    {
      title: "Range",
      numeric: true,
      cell: ({ launch }) => thinned(launch.samples, 2).map(show).join(" to ") || "–",
    },
    { title: "Samples", numeric: true, cell: ({ launch }) => launch.samples.length },
  ];
  const ofKind: Column<Row> = { title: "Kind of node", cell: ({ launch }) => launch.node_kind };
  const failures = launches.filter(hasFailed).length;
  return (
    <details>
      <summary>
        List {counted(launches.length, "launch", "launches")}
        {failures > 0 && `, of which ${failures} failed`}
      </summary>
      <Table<Row>
        label={`Launches of ${series.label}`}
        rows={inColumns(launches)}
        columns={[
          { title: "Commit", cell: ({ launch }) => <CommitName hash={launch.commit} /> },
          {
            title: "Launch",
            cell: ({ launch, number }) => <Link to={runUrl(launch.run_id)}>Launch {number}</Link>,
          },
          {
            title: "Status",
            cell: ({ launch }) =>
              hasFailed(launch) ? <span className="badge bad">{launch.status}</span> : "ok",
          },
          ...(launches.some(({ samples }) => samples.length > 0) ? ofSamples : []),
          ...(launches.some((launch) => launch.node_kind) ? [ofKind] : []),
        ]}
      />
    </details>
  );
}
