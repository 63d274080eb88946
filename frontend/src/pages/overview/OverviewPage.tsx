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
import { LikelyRenames } from "./LikelyRenames";
import { LowPriority } from "./LowPriority";
import { isOpen, mostUrgentFirst } from "./order";
import { SilentMachines } from "./SilentMachines";
import { StoppedSeries } from "./StoppedSeries";
import { Suspected } from "./Suspected";
import { UnstableSeries } from "./UnstableSeries";

const CHARTS_SHOWN = 8;
const isLow = (alert: Alert) => alert.priority === "low";

export function OverviewPage() {
  const project = useProject();
  const query = useQuery(alertsQuery(project));
  const unresolved = query.data?.filter((alert) => isOpen(alert) && alert.kind !== "improvement");
  const open = (["regression", "failure"] as const).flatMap((kind) => {
    const count = unresolved?.filter((alert) => !isLow(alert) && alert.kind === kind).length;
    return count ? [counted(count, `open ${kind}`)] : [];
  });
  const none = `No open regression${unresolved?.length ? " above low priority" : ""}`;
  return (
    <>
      <PageTitle>{open.length > 0 ? open.join(", ") : query.data ? none : "Overview"}</PageTitle>
      <HealthNotice />
      <AnalysisFailures project={project} />
      <SilentMachines project={project} />
      <LikelyRenames project={project} />
      <Loaded query={query} what="the alerts">
        {(alerts) => (
          <div className="overview">
            <div>
              {alerts.length > 0 ? <AlertList alerts={alerts} /> : <NoAlerts project={project} />}
              <Suspected project={project} />
              <UnstableSeries project={project} />
              <LatestFailure project={project} />
              <StoppedSeries project={project} />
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
  const shown = mostUrgentFirst(
    alerts.filter((alert) => picked.length === 0 || picked.includes(alert.state)),
  );
  const aboveLow = shown.filter((alert) => !isLow(alert));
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
      {shown.length === 0 && (
        <p className="empty">No alert is in that state. Pick “All” to see the others.</p>
      )}
      {aboveLow.length > 0 && (
        <ul className="card alerts">
          {aboveLow.map((alert, index) => (
            <AlertItem key={alert.id} alert={alert} hasChart={index < CHARTS_SHOWN} />
          ))}
        </ul>
      )}
      <LowPriority alerts={shown.filter(isLow)} />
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
