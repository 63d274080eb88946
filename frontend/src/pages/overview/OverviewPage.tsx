import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { alertCountsQuery } from "../../api/alerts";
import { hasResultsQuery } from "../../api/series";
import { CommitsOutside } from "../../series/CommitsOutside";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { projectUrl } from "../../routes";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";
import { Alerts } from "./Alerts";
import "./alerts.css";
import { AnalysisFailures } from "./AnalysisFailures";
import { headingOf } from "./counts";
import { HealthNotice } from "./HealthNotice";
import { LatestFailure } from "./LatestFailure";
import { LikelyRenames } from "./LikelyRenames";
import { ProjectStatus } from "./ProjectStatus";
import { SilentMachines } from "./SilentMachines";
import { StoppedSeries } from "./StoppedSeries";
import { UnstableSeries } from "./UnstableSeries";

export function OverviewPage() {
  const project = useProject();
  const query = useQuery(alertCountsQuery(project));
  return (
    <>
      <PageTitle>{query.data ? headingOf(query.data.counts) : "Overview"}</PageTitle>
      <HealthNotice />
      <AnalysisFailures project={project} />
      <SilentMachines project={project} />
      <CommitsOutside />
      <LikelyRenames project={project} />
      <Loaded query={query} what="the alerts">
        {(all) => (
          <div className="overview">
            <div>
              {all.counts.length > 0 ? <Alerts all={all} /> : <NoAlerts project={project} />}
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
