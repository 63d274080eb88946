import { Link } from "react-router-dom";
import { pageUrl } from "../../routes";
import { inProject, route } from "../../api/hooks";
import { Facts } from "../../components/Facts";
import { Loaded } from "../../components/Loaded";
import { Machines } from "../../components/Machines";
import { formatSpeedup, LAPSES } from "../../format/speedup";
import { formatNumber } from "../../format/units";
import { groupBy } from "../../groupBy";
import { describePlace } from "../../series/identity";
import { Indexes } from "./Indexes";

const DAYS = 30;

/** The overview's summary of everything other than alerts. */
export function ProjectStatus({ project }: { project: string }) {
  return (
    <aside aria-label="Speed, machines, claims and node-hours">
      <Indexes project={project} />
      <section className="card">
        <h2>Machines</h2>
        <Machines project={project} />
      </section>
      <section className="card">
        <h2>Claims that fail</h2>
        <FailingClaims project={project} />
      </section>
      <section className="card">
        <h2>Node-hours in {DAYS} days</h2>
        <NodeHours project={project} />
      </section>
    </aside>
  );
}

function FailingClaims({ project }: { project: string }) {
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}/claims", inProject(project))}
      what="the claims"
    >
      {({ items }) => {
        const judged = items.flatMap((claim) => claim.latest.map((latest) => ({ claim, latest })));
        const failing = judged.filter(({ latest }) => latest.verdict === "fails" || latest.lapse);
        if (failing.length === 0)
          return (
            <p className="muted">
              {judged.length ? `None of ${judged.length}.` : "None is measured here."}
            </p>
          );
        return failing.map(({ claim, latest }, index) => (
          <p key={index}>
            <Link
              to={pageUrl({ project }, "claims", { claim: claim.name, on: describePlace(latest) })}
            >
              {claim.name}
            </Link>
            {` on ${describePlace(latest)}: `}
            {latest.lapse
              ? `lapsed, ${LAPSES[latest.lapse.reason]}`
              : (latest.findings[0] ?? formatSpeedup(latest))}
          </p>
        ));
      }}
    </Loaded>
  );
}

function NodeHours({ project }: { project: string }) {
  const total = (hours: number[]) => formatNumber(hours.reduce((sum, each) => sum + each, 0));
  return (
    <Loaded
      query={route.useQuery(
        "get",
        "/api/v1/projects/{name}/usage",
        inProject(project, { days: DAYS }),
      )}
      what="the node-hours"
    >
      {({ items }) => (
        <Facts
          facts={groupBy(items, (usage) => usage.machine).map((days) => [
            days[0].machine,
            `${total(days.map((day) => day.measuring))} measuring, ${total(days.map((day) => day.rerunning))} re-running`,
          ])}
        />
      )}
    </Loaded>
  );
}
