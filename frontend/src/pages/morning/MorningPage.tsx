import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { inProject, route } from "../../api/hooks";
import { agentsQuery, machinesQuery } from "../../api/machines";
import type { Morning } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { formatMoment } from "../../format/text";
import { projectUrl } from "../../routes";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";
import { JobTable } from "../jobs/JobTable";
import { AlertItem } from "../overview/AlertItem";
import { AnalysisFailures } from "../overview/AnalysisFailures";
import { HealthNotice } from "../overview/HealthNotice";
import { LikelyRenames } from "../overview/LikelyRenames";
import { StoppedSeries } from "../overview/StoppedSeries";
import { headlineOf } from "./headline";
import { useLastLook } from "./lastLook";
import { Places } from "./Places";

const JOBS_SHOWN = 20;

export function MorningPage() {
  const project = useProject();
  const { since, markAsRead } = useLastLook(project);
  const morning = route.useQuery(
    "get",
    "/api/v1/projects/{name}/morning",
    inProject(project, { since }),
  );
  const [machines, agents] = [useQuery(machinesQuery(project)), useQuery(agentsQuery(project))];
  const asOf = morning.data?.as_of;
  return (
    <>
      <PageTitle>
        {morning.data && machines.data ? headlineOf(morning.data, machines.data) : "Morning"}
      </PageTitle>
      <p>
        <span className="muted">On all machines, since {formatMoment(since)}.</span>{" "}
        <button disabled={!asOf} onClick={() => asOf && markAsRead(asOf)}>
          Mark as read
        </button>
      </p>
      <HealthNotice />
      <AnalysisFailures project={project} />
      <LikelyRenames project={project} />
      <Loaded query={morning} what="the news">
        {({ worse, better, updated, unconfirmed }) => (
          <>
            <Alerts title="New regressions and failures" alerts={worse} />
            <Alerts title="Fixed or re-run" alerts={updated} />
            <Alerts title="New improvements" alerts={better} />
            <Alerts title="Waiting for a re-run" alerts={unconfirmed} above={worse} />
          </>
        )}
      </Loaded>
      <UnfinishedJobs project={project} />
      <section>
        <h2>Machines and node-hours</h2>
        <Loaded query={machines} what="the machines">
          {(places) => (
            <Loaded query={agents} what="the agents">
              {(all) => <Places machines={places} agents={all} />}
            </Loaded>
          )}
        </Loaded>
      </section>
      <StoppedSeries project={project} />
    </>
  );
}

interface AlertsProps {
  title: string;
  alerts: Morning["worse"];
  /** These are on the page already, and are only counted. */
  above?: Morning["worse"];
}

function Alerts({ title, alerts: { items, count }, above }: AlertsProps) {
  const project = useProject();
  if (count === 0) return null;
  const shown = items.filter(({ id }) => !above?.items.some((other) => other.id === id));
  const repeated = items.length - shown.length;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {repeated > 0 && (
        <p className="muted">
          {repeated} of the new ones above{shown.length > 0 ? ", and:" : "."}
        </p>
      )}
      {shown.length > 0 && (
        <ul className="card alerts">
          {shown.map((alert) => (
            <AlertItem key={alert.id} alert={alert} />
          ))}
        </ul>
      )}
      {count > items.length && (
        <Link to={projectUrl(project)}>
          The overview has {(count - items.length).toLocaleString("en-US")} more
        </Link>
      )}
    </section>
  );
}

function UnfinishedJobs({ project }: { project: string }) {
  const useJobs = (state: "running" | "queued") =>
    route.useQuery(
      "get",
      "/api/v1/projects/{name}/jobs",
      inProject(project, { state, limit: JOBS_SHOWN }),
    ).data;
  const pages = [useJobs("running"), useJobs("queued")];
  const jobs = pages.flatMap((page) => page?.items ?? []);
  if (jobs.length === 0) return null;
  return (
    <section>
      <h2>Jobs under way</h2>
      <JobTable jobs={jobs} />
      {pages.some((page) => page?.next) && <p className="muted">And older ones.</p>}
    </section>
  );
}
