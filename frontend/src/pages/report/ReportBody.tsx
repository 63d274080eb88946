import { Link } from "react-router-dom";
import type { Report } from "../../api/types";
import { AlertBadges } from "../../components/AlertBadges";
import { CommitLink } from "../../components/CommitLink";
import { Table } from "../../components/Table";
import { groupBy } from "../../groupBy";
import { alertUrl, pageUrl } from "../../routes";
import { describePlace } from "../../series/identity";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";

type PlaceReport = Report["places"][number];
type Finding = PlaceReport["findings"][number];

const columnsOf = <Row extends { cells: Record<string, string> }>(
  first: Row | undefined,
  wraps = false,
) =>
  Object.keys(first?.cells ?? {}).map((title, index) => ({
    title,
    wraps: wraps && index > 0,
    cell: (row: Row) => row.cells[title],
  }));

export function ReportBody({ report }: { report: Report }) {
  const { places, unmeasured, alerts } = report;
  return (
    <>
      {report.notes.map((note) => (
        <p key={note} className="notice">
          {note}
        </p>
      ))}
      {places.map((place) => (
        <Place key={describePlace(place)} place={place} report={report} />
      ))}
      {unmeasured.length > 0 && (
        <p>Not measured at both: {unmeasured.map(describePlace).join(", ")}.</p>
      )}
      {alerts.length > 0 && (
        <section>
          <h2>Alerts</h2>
          <ul>
            {alerts.map((alert) => (
              <li key={alert.id}>
                <Link to={alertUrl(alert.project, alert.id)}>Alert {alert.id}</Link> on{" "}
                {alert.machine}: {alert.summary} <AlertBadges alert={alert} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Place({ place, report }: { place: PlaceReport; report: Report }) {
  const [project, names] = [useProject(), useCommitNames()];
  const { machine, config, base, head, claims } = place;
  const name = describePlace(place);
  const compared = {
    base: names.label(base.hash),
    head: names.label(head.hash),
    exact: "1",
  };
  const behind = (finding: Finding) =>
    finding.alerts.length === 0
      ? "no alert"
      : report.alerts
          .filter(({ id }) => finding.alerts.includes(id))
          .map((alert) => (
            <div key={alert.id} className="behind">
              <Link to={alertUrl(project, alert.id)}>alert {alert.id}</Link>,{" "}
              <CommitLink hash={alert.good_commit} />
              ..
              <CommitLink hash={alert.bad_commit} />
            </div>
          ));
  return (
    <section aria-label={name}>
      <h2>{name}</h2>
      <p>
        {place.summary}{" "}
        <Link className="unprinted" to={pageUrl({ project, machine, config }, "compare", compared)}>
          See every series
        </Link>
      </p>
      {place.to_settle && <p className="muted">{place.to_settle}</p>}
      {groupBy(place.findings, ({ heading }) => heading).map((findings) => (
        <div key={findings[0].heading}>
          <h3>{findings[0].heading}</h3>
          <Table
            label={`${findings[0].heading} on ${name}`}
            rows={findings}
            stacks
            columns={[...columnsOf(findings[0]), { title: "Alerts and commits", cell: behind }]}
          />
        </div>
      ))}
      {claims.length > 0 && (
        <>
          <h3>Claims</h3>
          <Table
            label={`Claims on ${name}`}
            rows={claims}
            stacks
            columns={columnsOf(claims[0], true)}
          />
        </>
      )}
    </section>
  );
}
