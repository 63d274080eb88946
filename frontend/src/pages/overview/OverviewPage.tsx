import { ProjectStatus } from "./ProjectStatus";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { projectUrl } from "../../routes";
import { alertsQuery } from "../../api/alerts";
import { hasResultsQuery } from "../../api/series";
import type { Alert } from "../../api/types";
import { Chips } from "../../components/Chips";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { STATE_NAMES, STATES } from "../../format/alerts";
import { counted } from "../../format/text";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { AlertItem } from "./AlertItem";
import "./alerts.css";
import { AnalysisFailures } from "./AnalysisFailures";
import { HealthNotice } from "./HealthNotice";
import { LatestFailure } from "./LatestFailure";
import { isOpen, mostUrgentFirst } from "./order";
import { SilentMachines } from "./SilentMachines";
import { Suspected } from "./Suspected";

const CHARTS_SHOWN = 8;

export function OverviewPage() {
  const project = useProject();
  const query = useQuery(alertsQuery(project));
  const open = (["regression", "failure"] as const).flatMap((kind) => {
    const count = query.data?.filter((alert) => isOpen(alert) && alert.kind === kind).length;
    return count ? [counted(count, `open ${kind}`)] : [];
  });
  return (
    <>
      <PageTitle>
        {open.length > 0 ? open.join(", ") : query.data ? "No open regression" : "Overview"}
      </PageTitle>
      <HealthNotice />
      <AnalysisFailures project={project} />
      <SilentMachines project={project} />
      <Loaded query={query} what="the alerts">
        {(alerts) => (
          <div className="overview">
            <div>
              {alerts.length > 0 ? <AlertList alerts={alerts} /> : <NoAlerts project={project} />}
              <Suspected project={project} />
              <LatestFailure project={project} />
            </div>
            <ProjectStatus project={project} />
          </div>
        )}
      </Loaded>
    </>
  );
}

function AlertList({ alerts }: { alerts: Alert[] }) {
  const { urlParams, set } = useQueryParams();
  const picked = STATES.filter((state) => urlParams.getAll("state").includes(state));
  const shown = alerts.filter((alert) => picked.length === 0 || picked.includes(alert.state));
  const options = STATES.map((state) => ({
    value: state,
    label: `${STATE_NAMES[state]} ${alerts.filter((alert) => alert.state === state).length}`,
  }));
  return (
    <>
      <div className="controls">
        <Chips
          label="State"
          options={options}
          picked={picked}
          onChange={(to) => set("state", to)}
        />
      </div>
      {shown.length === 0 ? (
        <p className="empty">No alert is in that state. Pick “All” to see the others.</p>
      ) : (
        <ul className="card alerts">
          {mostUrgentFirst(shown).map((alert, index) => (
            <AlertItem key={alert.id} alert={alert} hasChart={index < CHARTS_SHOWN} />
          ))}
        </ul>
      )}
    </>
  );
}

function NoAlerts({ project }: { project: string }) {
  return (
    <Loaded query={useQuery(hasResultsQuery(project))} what="the series">
      {(hasResults) =>
        hasResults ? (
          <p className="empty">
            No alerts: the analysis has found no change point so far.{" "}
            <Link to={`${projectUrl(project)}/history`}>The history</Link> shows what was measured.
          </p>
        ) : (
          <EmptyState>This project has no runs yet.</EmptyState>
        )
      }
    </Loaded>
  );
}
