import {
  getCoreRowModel,
  getSortedRowModel,
  useReactTable,
  type SortingState,
} from "@tanstack/react-table";
import { useMemo, type ReactNode } from "react";
import { useQueryParams } from "../shell/useQueryParams";
import { Scrolling } from "./Scrolling";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
  /** For long names, which would push the figures out of sight. */
  wraps?: boolean;
  /** Makes it sortable. The order is `sort` in the URL, so a page can have one sortable table. */
  sortBy?: (row: Row) => string | number;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Counted after sorting. */
  atMost?: number;
  /** On a phone, each row becomes a block, so that its state and buttons are in sight. */
  stacks?: boolean;
  isCurrent?: (row: Row) => boolean;
  /** A larger target for the pointer. The keyboard needs a link or button in the row. */
  onRowClick?: (row: Row) => void;
}

export function Table<Row>({
  label,
  columns,
  rows,
  atMost,
  stacks,
  isCurrent,
  onRowClick,
}: Props<Row>) {
  const { urlParams, set } = useQueryParams();
  const sort = urlParams.get("sort") ?? "";
  const [sorted, desc] = [sort.replace(/^-/, ""), sort.startsWith("-")];
  const sortable = columns.filter((column) => column.sortBy);
  const isSorted = sortable.some((column) => column.title === sorted);
  const sorting = useMemo<SortingState>(
    () => (isSorted ? [{ id: sorted, desc }] : []),
    [isSorted, sorted, desc],
  );
  const table = useReactTable({
    data: rows,
    columns: sortable.map(({ title, sortBy, numeric }) => ({
      id: title,
      accessorFn: (row: Row) => sortBy?.(row),
      sortingFn: numeric ? "basic" : "alphanumeric",
    })),
    state: { sorting },
    autoResetAll: false,
    getCoreRowModel: getCoreRowModel(),
    getSortedRowModel: getSortedRowModel(),
  });
  const classOf = (column: Column<Row>) =>
    column.numeric ? "numeric" : column.wraps ? "wraps" : undefined;
  const orderOf = ({ title }: Column<Row>) =>
    isSorted && title === sorted ? (desc ? "descending" : "ascending") : undefined;
  return (
    <Scrolling
      className={stacks ? "table stacks" : "table"}
      role="region"
      aria-label={label}
      tabIndex={0}
    >
      <table className={onRowClick && "clickable"}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={classOf(column)} aria-sort={orderOf(column)}>
                {column.sortBy ? (
                  <button
                    onClick={() => set("sort", [(sort === column.title ? "-" : "") + column.title])}
                  >
                    {column.title}
                  </button>
                ) : (
                  column.title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table
            .getRowModel()
            .rows.slice(0, atMost)
            .map(({ id, original: row }) => (
              <tr key={id} aria-current={isCurrent?.(row)} onClick={() => onRowClick?.(row)}>
                {columns.map((column, index) => (
                  <td key={index} data-title={column.title} className={classOf(column)}>
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </Scrolling>
  );
}
