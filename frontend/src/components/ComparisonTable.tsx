import type { ReactNode } from "react";
import type { Comparison } from "../api/types";
import { clipped } from "../format/text";
import { formatValue } from "../format/units";
import { describeParams } from "../series/identity";
import { Table } from "./Table";
import { Verdict } from "./Verdict";

const WORST_FIRST = ["broke", "regression", "improvement", "unclear", "unchanged"];

interface Props<Row> {
  rows: Row[];
  atMost?: number;
  link?: (row: Row, name: string) => ReactNode;
}

export function ComparisonTable<Row extends Comparison>({ rows, atMost, link }: Props<Row>) {
  const valueCell = (row: Row, value?: number | null) =>
    typeof value === "number" ? formatValue(value, row.unit) : "–";
  const nameOf = ({ series }: Row) =>
    `${series.benchmark} ${series.metric} ${describeParams(series.params ?? {})}`.trimEnd();
  const nodes = {
    title: "Nodes",
    numeric: true,
    cell: (row: Row) => row.series.nodes,
    sortBy: (row: Row) => row.series.nodes,
  };
  return (
    <Table
      label="Comparison"
      rows={rows}
      atMost={atMost}
      columns={[
        {
          title: "Verdict",
          cell: (row) => <Verdict>{row.verdict}</Verdict>,
          sortBy: (row) => String(WORST_FIRST.indexOf(row.verdict)),
        },
        {
          title: "Series",
          wraps: true,
          cell: (row) => link?.(row, nameOf(row)) ?? nameOf(row),
          sortBy: nameOf,
        },
        {
          title: "Variant",
          cell: (row) => row.series.variant,
          sortBy: (row) => row.series.variant,
        },
        {
          title: "Ranks",
          numeric: true,
          cell: (row) => row.series.ranks,
          sortBy: (row) => row.series.ranks,
        },
        ...(rows.some((row) => row.series.nodes > 1) ? [nodes] : []),
        { title: "Base", numeric: true, cell: (row) => valueCell(row, row.base) },
        { title: "Head", numeric: true, cell: (row) => valueCell(row, row.head) },
        {
          title: "Change",
          numeric: true,
          cell: (row) => (row.message ? clipped(row.message, 60) : (row.change ?? "–")),
          sortBy: (row) => 1 + (row.slowdown ?? Infinity),
        },
        { title: "95% interval", numeric: true, cell: (row) => row.interval ?? "–" },
      ]}
    />
  );
}
