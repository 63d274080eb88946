import type { Change } from "../../api/types";
import { ChangeSize } from "../../components/ChangeSize";
import { Table, type Column } from "../../components/Table";
import { formatValue } from "../../format/units";
import { describeMeasurement, describeScale } from "../../series/identity";
import { VariantName } from "../../series/VariantName";
import type { StyleOf } from "../../series/variantStyles";

interface Props {
  changes: Change[];
  selected: Change;
  styleOf: StyleOf;
  onSelect: (change: Change) => void;
}

export function ChangesTable({ changes, selected, styleOf, onSelect }: Props) {
  const valueColumn = (title: string, side: "before" | "after"): Column<Change> => ({
    title,
    numeric: true,
    cell: (change) => formatValue(change[side], change.series.unit),
  });
  const columns: Column<Change>[] = [
    { title: "Change (95% interval)", cell: (change) => <ChangeSize change={change} /> },
    {
      title: "Measurement",
      wraps: true,
      // Its click reaches the row, so the keyboard selects as the pointer does.
      cell: (change) => (
        <button aria-pressed={change === selected}>{describeMeasurement(change.series)}</button>
      ),
    },
    {
      title: "Variant",
      cell: ({ series, control }) => (
        <>
          <VariantName variant={series.variant} styleOf={styleOf} />{" "}
          {control && <span className="badge">control</span>}
        </>
      ),
    },
    { title: "Scale", numeric: true, cell: ({ series }) => describeScale(series) },
    valueColumn("Before", "before"),
    valueColumn("After", "after"),
    { title: "Phase", cell: ({ phase }) => phase ?? "–" },
    { title: "Config", cell: ({ series }) => series.config },
  ];
  return (
    <section className="changes">
      <h2>Series that moved</h2>
      <p className="muted">
        The series in the summary is first, and then the largest change. Pick one to see it in the
        charts.
      </p>
      <Table
        label="Series that moved"
        columns={columns}
        rows={changes}
        isCurrent={(change) => change === selected}
        onRowClick={onSelect}
      />
    </section>
  );
}
