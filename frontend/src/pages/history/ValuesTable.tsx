import { Link } from "react-router-dom";
import { runUrl } from "../../routes";
import type { HistoryPoint } from "../../api/types";
import { measuredCommits, type Line } from "../../charts/history/data";
import { CommitName } from "../../components/CommitName";
import { Table, type Column } from "../../components/Table";
import { clipped } from "../../format/text";
import { formatValue } from "../../format/units";
import { useQueryParams } from "../../shell/useQueryParams";

/** The chart's points as links, for the keyboard and for the runs that a click does not reach. */
export function ValuesTable({ lines }: { lines: Line[] }) {
  const { urlParams, set } = useQueryParams();
  const isOpen = urlParams.has("values");
  return (
    <>
      <p>
        <button aria-expanded={isOpen} onClick={() => set("values", isOpen ? [] : ["1"])}>
          {isOpen ? "Hide" : "Show"} the values and their runs
        </button>
      </p>
      {isOpen && (
        <Table
          label="Values, newest commit first"
          rows={measuredCommits(lines.map(({ points }) => points)).reverse()}
          columns={[
            {
              title: "Commit, newest first",
              cell: (row) => <CommitName hash={row.commit} subject={clipped(row.subject, 50)} />,
            },
            ...lines.map(columnOf),
          ]}
        />
      )}
    </>
  );
}

function columnOf({ name, series, points }: Line): Column<HistoryPoint> {
  const byCommit = new Map(points.map((point) => [point.commit, point]));
  return {
    title: name,
    numeric: true,
    cell: ({ commit }) => {
      const point = byCommit.get(commit);
      if (!point) return "–";
      return (
        <>
          {point.disturbed_launches > 0 && (
            <span className="badge">
              {point.disturbed_launches} of {point.launches} disturbed
            </span>
          )}{" "}
          {formatValue(point.value, series.unit)} <span className="muted">run</span>
          {point.run_ids.map((id, index) => (
            <Link key={id} to={runUrl(id)} aria-label={`Run ${index + 1}`}>
              {` ${index + 1}`}
            </Link>
          ))}
        </>
      );
    },
  };
}
