import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { alertsQuery } from "../../api/alerts";
import { inProject, route } from "../../api/hooks";
import { SLOW_REFRESH_MS, unlessDenied } from "../../api/queryClient";
import type { FamilyIndex, MachineIndexes } from "../../api/types";
import { AlertBadges } from "../../components/AlertBadges";
import { CommitName } from "../../components/CommitName";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { counted } from "../../format/text";
import { formatValue } from "../../format/units";
import { alertUrl, historyUrl } from "../../routes";
import { describeMeasurement, describeScale } from "../../series/identity";
import { useProject } from "../../shell/useProject";

const SERIES_SHOWN = 100;

interface Props {
  place: MachineIndexes;
  family: FamilyIndex;
}

/** The series and the alerts behind the newest value of a family's index. */
export function Contributions({ place, family }: Props) {
  const project = useProject();
  const wanted = {
    machine: place.machine,
    config: place.config,
    benchmark: family.benchmark,
    limit: SERIES_SHOWN,
  };
  const query = route.useQuery(
    "get",
    "/api/v1/projects/{name}/indexes/contributions",
    inProject(project, wanted),
    { refetchInterval: unlessDenied(SLOW_REFRESH_MS) },
  );
  return (
    <section>
      <h2>What moved it</h2>
      <AlertsSinceTheBase place={place} family={family} />
      <p className="muted">
        It has {counted(family.series_count, "series", "series")}, and their effects multiply to its
        newest value. One that has stopped keeps its last value.
        {family.series_count > SERIES_SHOWN && ` These are the ${SERIES_SHOWN} that moved most.`}
        {family.new_count > 0 &&
          ` ${counted(family.new_count, "newer series", "newer series")} will count from the next release.`}
      </p>
      <Loaded query={query} what="the series">
        {({ items }) => (
          <Table
            label="What moved the index"
            rows={items}
            columns={[
              {
                title: "Effect on the index",
                numeric: true,
                cell: ({ factor }) => `${factor.toFixed(3)}×`,
              },
              {
                title: "Measurement",
                wraps: true,
                cell: ({ series }) => (
                  <Link to={historyUrl({ project }, series)}>{describeMeasurement(series)}</Link>
                ),
              },
              { title: "Variant", cell: ({ series }) => series.variant },
              { title: "Scale", numeric: true, cell: ({ series }) => describeScale(series) },
              {
                title: "Base",
                numeric: true,
                cell: ({ base, series }) => formatValue(base, series.unit),
              },
              {
                title: "Newest",
                numeric: true,
                cell: ({ head, series }) => formatValue(head, series.unit),
              },
              {
                title: "Change",
                numeric: true,
                cell: ({ change }) => change,
              },
              { title: "Last timed at", cell: (row) => <CommitName hash={row.head_commit} /> },
            ]}
          />
        )}
      </Loaded>
    </section>
  );
}

function AlertsSinceTheBase({ place: { machine, config }, family: { benchmark, base } }: Props) {
  const project = useProject();
  const alerts =
    useQuery(alertsQuery(project, { machine, config, benchmark, after: base })).data ?? [];
  if (alerts.length === 0) return null;
  return (
    <ul aria-label="Alerts since the base">
      {alerts.map((alert) => (
        <li key={alert.id}>
          <Link to={alertUrl(project, alert.id)}>{alert.summary}</Link>{" "}
          <AlertBadges alert={alert} />
        </li>
      ))}
    </ul>
  );
}
