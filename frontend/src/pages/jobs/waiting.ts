import type { Agent, JobSummary } from "../../api/types";
import { formatMoment } from "../../format/text";
import { describePlace } from "../../series/identity";

const DAY_MS = 24 * 3_600_000;

type Queued = Pick<JobSummary, "state" | "status" | "machine" | "config">;

/** A job's status, with the reason if it is queued where no agent comes for it. */
export function statusOf(job: Queued, agents: Agent[] | undefined, now = Date.now()): string {
  if (job.state !== "queued" || !agents) return job.status;
  const [own] = newestFirst(agents).filter(
    ({ machine, config }) => machine === job.machine && config === (job.config ?? config),
  );
  if (own) {
    const isAway = now - Date.parse(own.seen_at) > DAY_MS;
    return (
      job.status + (isAway ? `. None has asked for work since ${formatMoment(own.seen_at)}.` : "")
    );
  }
  const place = job.config ? describePlace({ ...job, config: job.config }) : job.machine;
  const others = agents.map(describePlace).join(", ");
  const advice = others ? `There are agents for ${others}.` : "Start pgaswatch agent there.";
  return `No agent for ${place} has asked for work, so nothing takes this job. ${advice}`;
}

export const newestFirst = (agents: Agent[]) =>
  agents.toSorted((a, b) => Date.parse(b.seen_at) - Date.parse(a.seen_at));
