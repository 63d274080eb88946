import { Link } from "react-router-dom";
import type { Report } from "../../api/types";
import { AlertBadges } from "../../components/AlertBadges";
import { CommitLink } from "../../components/CommitLink";
import { Table } from "../../components/Table";
import { alertUrl, pageUrl } from "../../routes";
import { describePlace } from "../../series/identity";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import {
  alertsOf,
  CLAIM_COLUMNS,
  FINDING_COLUMNS,
  groupsOf,
  summaryOf,
  type Finding,
  type PlaceReport,
} from "./wording";

const columnsOf = <Row,>(cells: Record<string, (row: Row) => string>) =>
  Object.entries(cells).map(([title, cell]) => ({ title, cell }));

export function ReportBody({ report }: { report: Report }) {
  const { places, unmeasured, alerts } = report;
  return (
    <>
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
    machine,
    config,
    exact: "1",
  };
  const behind = (finding: Finding) =>
    finding.alerts.length === 0
      ? "no alert"
      : alertsOf(finding, report).map((alert) => (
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
        {summaryOf(place, report)}{" "}
        <Link className="unprinted" to={pageUrl(project, "compare", compared)}>
          See every series
        </Link>
      </p>
      {groupsOf(place).map(({ title, findings }) => (
        <div key={title}>
          <h3>{title}</h3>
          <Table
            label={`${title} on ${name}`}
            rows={findings}
            columns={[...columnsOf(FINDING_COLUMNS), { title: "Alerts and commits", cell: behind }]}
          />
        </div>
      ))}
      {claims.length > 0 && (
        <>
          <h3>Claims</h3>
          <Table label={`Claims on ${name}`} rows={claims} columns={columnsOf(CLAIM_COLUMNS)} />
        </>
      )}
    </section>
  );
}
