import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { failedSeriesQuery } from "../../api/alerts";
import type { Alert, FailedInAlert } from "../../api/types";
import { OutcomesChart } from "../../charts/launches/LaunchCharts";
import { CommitName } from "../../components/CommitName";
import { FailureLogs } from "../../components/FailureLogs";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { describeShare, isIntermittent } from "../../format/rates";
import { runUrl } from "../../routes";
import { describeMeasurement, describeScale } from "../../series/identity";
import { useQueryParams } from "../../shell/useQueryParams";

export function FailedSeries({ alert }: { alert: Alert }) {
  return (
    <Loaded query={useQuery(failedSeriesQuery(alert.id))} what="the failures">
      {(failures) => <Failures alert={alert} failures={failures} />}
    </Loaded>
  );
}

function Failures({ alert, failures }: { alert: Alert; failures: FailedInAlert[] }) {
  const { urlParams, set } = useQueryParams();
  const intermittent = failures.find(({ rate }) => isIntermittent(rate));
  const requested = failures.find(({ series }) => String(series.id) === urlParams.get("series"));
  const selected = requested ?? intermittent ?? failures[0];
  if (!selected) return null;
  const title = intermittent ? "Series that fail in some launches" : "Series that stopped working";
  return (
    <section className="changes">
      <h2>{title}</h2>
      {intermittent && (
        <p className="muted">
          Launches can pass by chance, so the cause may lie before the first failure, and the alert
          stays open until enough have passed in a row.
        </p>
      )}
      <Table
        label={title}
        rows={failures}
        isCurrent={(failure) => failure === selected}
        columns={[
          {
            title: "Measurement",
            wraps: true,
            cell: (failure) => (
              <button
                aria-pressed={failure === selected}
                onClick={() => set("series", [String(failure.series.id)])}
              >
                {describeMeasurement(failure.series)}
              </button>
            ),
          },
          {
            title: "Failed since",
            numeric: true,
            cell: ({ rate }) => rate && describeShare(rate, "after"),
          },
          {
            title: "Failed before",
            numeric: true,
            cell: ({ rate }) => rate && describeShare(rate, "before"),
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
      <OutcomesChart
        series={selected.series}
        branch={alert.branch}
        commit={selected.commit}
        before={20}
        after={80}
      />
      <FailureLogs failures={failures.map((failure) => ({ ...failure.series, ...failure }))} />
    </section>
  );
}
