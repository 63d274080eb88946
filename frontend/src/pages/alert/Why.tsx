import { Link } from "react-router-dom";
import { byId, route } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { Explanation } from "../../components/explanation/Explanation";
import { JobFiles } from "../../components/explanation/JobFiles";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { jobUrl } from "../../routes";
import { useRevisionArguments } from "./useRevisionArguments";

export function Why({ alert }: { alert: Alert }) {
  const revisions = useRevisionArguments(alert);
  const { explanation } = alert;
  if (!explanation && (alert.kind !== "regression" || alert.cause !== "runtime")) return null;
  return (
    <Section title="Why">
      {explanation ? (
        <ExplainJob key={explanation.verdict} id={explanation.job_id} />
      ) : (
        <>
          <p>
            An agent profiles both builds once it has confirmed the alert. To get that and a
            reproducer now, run this on {alert.machine}:
          </p>
          <pre className="reproduction">
            pgaswatch explain --config pgaswatch.toml --upload {revisions}
          </pre>
        </>
      )}
    </Section>
  );
}

function ExplainJob({ id }: { id: number }) {
  const query = route.useQuery("get", "/api/v1/jobs/{id}", byId(id), {
    refetchInterval: ({ state }) => !state.data?.ended_at && 5_000,
  });
  return (
    <Loaded query={query} what="the profile">
      {(job) =>
        job.result?.explanation ? (
          <>
            <Explanation job={job} />
            <JobFiles job={job} />
          </>
        ) : (
          <p>
            <Link to={jobUrl(job.project, id)}>Job {id}</Link>{" "}
            {job.ended_at ? "has no profile" : "will profile both builds"}: {job.status}
          </p>
        )
      }
    </Loaded>
  );
}
