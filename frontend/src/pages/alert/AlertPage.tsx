import { Commits } from "./Commits";
import { ChangedCode } from "./ChangedCode";
import { Reruns } from "./Reruns";
import { useQuery } from "@tanstack/react-query";
import { Navigate, useLocation, useParams } from "react-router-dom";
import { alertUrl } from "../../routes";
import { alertQuery } from "../../api/alerts";
import type { Alert } from "../../api/types";
import { AlertBadges } from "../../components/AlertBadges";
import { CommitLink } from "../../components/CommitLink";
import { Facts } from "../../components/Facts";
import { Loaded } from "../../components/Loaded";
import { placeOf } from "../../format/alerts";
import { counted, formatMoment } from "../../format/text";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";
import "./alert.css";
import { BuildChanges } from "./BuildChanges";
import { Evidence } from "./Evidence";
import { AlertStatus } from "./AlertStatus";
import { Journal } from "./Journal";
import { OnTheForge } from "./OnTheForge";
import { OtherMachines } from "./OtherMachines";
import { Rearranging } from "./Rearranging";
import { TriageForm } from "./TriageForm";

const CAUSES: Record<Alert["cause"], string> = {
  runtime: "the runtime",
  machine: "the machine, as the controls, the hosts, an earlier build or a re-run show",
  unknown: "unknown: the commit and the machine changed together. A re-run tells them apart.",
  layout: "layout or noise: the code that its series can run is the same",
};

export function AlertPage() {
  const project = useProject();
  const { search } = useLocation();
  const query = useQuery(alertQuery(Number(useParams().id)));
  return (
    <Loaded query={query} what="the alert">
      {(alert) =>
        alert.project === project ? (
          <AlertDetails key={alert.id} alert={alert} />
        ) : (
          <Navigate to={alertUrl(alert.project, alert.id) + search} replace />
        )
      }
    </Loaded>
  );
}

function AlertDetails({ alert }: { alert: Alert }) {
  const isDrift = alert.shape === "drift";
  return (
    <>
      <PageTitle>{alert.summary}</PageTitle>
      <div className="columns">
        <Facts
          facts={[
            ["Status", <AlertBadges alert={alert} />],
            [
              isDrift ? "Baseline" : "Last before",
              <CommitLink hash={alert.good_commit} subject={alert.good_subject} />,
            ],
            [
              isDrift ? "Newest" : "First after",
              <CommitLink hash={alert.bad_commit} subject={alert.bad_subject} />,
            ],
          ]}
        />
        <Facts
          facts={[
            ["Priority", `${alert.priority}. ${alert.priority_reason}`],
            ["Cause", CAUSES[alert.cause]],
            [
              "Moved",
              `${counted(alert.series_count, "series", "series")} on ${placeOf(alert)}` +
                (alert.min_ranks > 1 ? `, none below ${alert.min_ranks} ranks` : ""),
            ],
            ["Found", `${formatMoment(alert.created_at)}, as alert ${alert.id}`],
          ]}
        />
      </div>
      <OnTheForge alert={alert} />
      <AlertStatus alert={alert} />
      <BuildChanges alert={alert} />
      <Evidence alert={alert} />
      <div className="columns">
        <Commits alert={alert} />
        <Reruns alert={alert} />
      </div>
      <ChangedCode alert={alert} />
      <OtherMachines alert={alert} />
      <div className="columns">
        <TriageForm alert={alert} />
        <Journal alert={alert} />
      </div>
      <Rearranging alert={alert} />
    </>
  );
}
