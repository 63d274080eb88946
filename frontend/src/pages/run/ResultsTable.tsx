import { useState } from "react";
import { Link } from "react-router-dom";
import { historyUrl } from "../../routes";
import type { Result, Run } from "../../api/types";
import { Table, type Column } from "../../components/Table";
import { formatValue } from "../../format/units";
import { describeMeasurement, describeScale } from "../../series/identity";
import { ResultDetails } from "./ResultDetails";
import { summarise } from "./samples";

export function ResultsTable({ run, results }: { run: Run; results: Result[] }) {
  const { machine, config } = run;
  const rows = results.map((result) => ({
    ...result,
    ...summarise(result.samples),
    machine,
    config,
  }));
  type Row = (typeof rows)[number];
  const statistic = (title: string, name: "median" | "low" | "high"): Column<Row> => ({
    title,
    numeric: true,
    cell: (row) => formatValue(row[name], row.unit),
  });
  const columns: Column<Row>[] = [
    {
      title: "Measurement",
      wraps: true,
      cell: (row) => <Link to={historyUrl(run, row)}>{describeMeasurement(row)}</Link>,
    },
    {
      title: "Variant",
      cell: (row) => (
        <>
          {row.variant} {row.control && <span className="badge">control</span>}
        </>
      ),
    },
    {
      title: "Scale",
      cell: (row) => (
        <>
          {describeScale(row)} {row.oversubscribed && <span className="badge">oversubscribed</span>}{" "}
          {row.disturbed && (
            <span className="badge">
              disturbed{row.denied ? `: ${Math.round(100 * row.denied)}% off its core` : ""}
            </span>
          )}
        </>
      ),
    },
    statistic("Median", "median"),
    statistic("Lowest", "low"),
    statistic("Highest", "high"),
    { title: "Samples", numeric: true, cell: (row) => <Samples {...row} /> },
    { title: "Better", cell: (row) => row.better },
    { title: "Phases and checks", cell: (row) => <ResultDetails {...row} /> },
  ];
  return (
    <section>
      <h2>Results</h2>
      <Table label="Results" columns={columns} rows={rows} />
    </section>
  );
}

function Samples({ samples, unit }: Pick<Result, "samples" | "unit">) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{samples.length}</summary>
      {isOpen && samples.map((sample, index) => <div key={index}>{formatValue(sample, unit)}</div>)}
    </details>
  );
}
