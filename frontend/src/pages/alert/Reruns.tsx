import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { jobUrl } from "../../routes";
import { failedSeriesQuery } from "../../api/alerts";
import { api, bodyOf } from "../../api/client";
import { byId, inProject, route } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { CommitLink } from "../../components/CommitLink";
import { Facts } from "../../components/Facts";
import { Action } from "../../components/Form";
import { Verdict } from "../../components/Verdict";
import { describeRerun } from "../../format/alerts";
import { isIntermittent } from "../../format/rates";
import { useRole } from "../../session/useSession";
import { useCommitNames } from "../../shell/useCommitNames";
import { useRevisionArguments } from "./useRevisionArguments";

export function Reruns({ alert }: { alert: Alert }) {
  const names = useCommitNames();
  const { confirmation, bisection, project } = alert;
  const newest = inProject(project, { alert: alert.id, limit: 1 });
  const [last] = route.useQuery("get", "/api/v1/projects/{name}/jobs", newest).data?.items ?? [];
  const underWay = last?.state === "queued" || last?.state === "running" ? last : undefined;
  const failures = useQuery(failedSeriesQuery(alert.id)).data ?? [];
  const canRerun = alert.kind === "regression" || failures.some(({ rate }) => isIntermittent(rate));
  const mayAsk = useRole("triage", project, alert.machine) && canRerun && !underWay;
  const revisions = useRevisionArguments(alert);
  const inner = bisection?.inside_merge;
  const found = confirmation?.comparison;
  const job = (id: number) => <Link to={jobUrl(project, id)}>job {id}</Link>;
  return (
    <section className="card">
      <h2>Confirmation and bisection</h2>
      <Facts
        facts={[
          [
            "Re-run",
            confirmation ? (
              <>
                <Verdict>{confirmation.verdict}</Verdict> {found && describeRerun(found)}
                {job(confirmation.job_id)}
              </>
            ) : (
              `None yet. An agent on ${alert.machine} re-runs each new regression or intermittent failure.`
            ),
          ],
          [
            "Bisection",
            bisection ? (
              <>
                <Verdict>{bisection.verdict}</Verdict>{" "}
                {bisection.verdict === "found" && bisection.bad_commit && (
                  <>
                    <CommitLink hash={bisection.bad_commit} />,{" "}
                  </>
                )}
                {inner && (
                  <>
                    which merged {inner.count > 1 && `it among ${inner.count} commits up to `}
                    <CommitLink hash={inner.bad.hash} subject={inner.bad.subject} />,{" "}
                  </>
                )}
                {bisection.skipped.length > 0 &&
                  `skipping ${bisection.skipped.map((hash) => names.show(hash)).join(", ")}, `}
                {job(bisection.job_id)}
              </>
            ) : (
              "None. One follows a confirmation that spans several commits, or a merge."
            ),
          ],
        ]}
      />
      {underWay?.kind === "compare" && underWay.id !== confirmation?.job_id && (
        <p>
          Another re-run is under way, as {job(underWay.id)}. Its verdict will replace this one.
        </p>
      )}
      {mayAsk && (
        <Action write={() => bodyOf(api.POST("/api/v1/alerts/{id}/confirm", byId(alert.id)))}>
          Ask for a re-run
        </Action>
      )}
      <p>To reproduce it on {alert.machine}, with its runner’s config:</p>
      <pre className="reproduction">
        pgaswatch compare --config pgaswatch.toml --exact {revisions}
      </pre>
    </section>
  );
}
