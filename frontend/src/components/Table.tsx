import type { ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  isCurrent?: (row: Row) => boolean;
  /** A larger target for the pointer. The keyboard needs a link or button in the row. */
  onRowClick?: (row: Row) => void;
}

export function Table<Row>({ label, columns, rows, isCurrent, onRowClick }: Props<Row>) {
  const classOf = (column: Column<Row>) => (column.numeric ? "numeric" : undefined);
  return (
    <div className="table" role="region" aria-label={label} tabIndex={0}>
      <table className={onRowClick && "clickable"}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={classOf(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowIndex) => (
            <tr key={rowIndex} aria-current={isCurrent?.(row)} onClick={() => onRowClick?.(row)}>
              {columns.map((column, index) => (
                <td key={index} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
