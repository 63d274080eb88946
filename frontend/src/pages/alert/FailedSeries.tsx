import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { failedSeriesQuery } from "../../api/alerts";
import type { Alert } from "../../api/types";
import { CommitName } from "../../components/CommitName";
import { FailureLogs } from "../../components/FailureLogs";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { runUrl } from "../../routes";
import { describeMeasurement, describeScale } from "../../series/identity";

export function FailedSeries({ alert }: { alert: Alert }) {
  return (
    <Loaded query={useQuery(failedSeriesQuery(alert.id))} what="the failures">
      {(failures) =>
        failures.length > 0 && (
          <section className="changes">
            <h2>Series that stopped working</h2>
            <Table
              label="Series that stopped working"
              rows={failures}
              columns={[
                {
                  title: "Measurement",
                  wraps: true,
                  cell: ({ series }) => describeMeasurement(series),
                },
                { title: "Variant", cell: ({ series }) => series.variant },
                { title: "Scale", numeric: true, cell: ({ series }) => describeScale(series) },
                { title: "Config", cell: ({ series }) => series.config },
                {
                  title: "First failure",
                  cell: ({ status, commit, run_id: run }) => (
                    <Link to={runUrl(run)}>
                      {status} at <CommitName hash={commit} />
                    </Link>
                  ),
                },
                {
                  title: "Since then",
                  cell: ({ recovered }) => (recovered ? "recovered" : "not recovered"),
                },
              ]}
            />
            <FailureLogs
              failures={failures.map((failure) => ({ ...failure.series, ...failure }))}
            />
          </section>
        )
      }
    </Loaded>
  );
}
