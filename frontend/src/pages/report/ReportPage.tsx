import type { FormEvent } from "react";
import { inProject, route } from "../../api/hooks";
import { SLOW_REFRESH_MS, unlessDenied } from "../../api/queryClient";
import { Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { RevisionOptions, REVISIONS } from "../../components/RevisionOptions";
import { groupBy } from "../../groupBy";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";
import { useQueryParams } from "../../shell/useQueryParams";
import "./report.css";
import { ReportBody } from "./ReportBody";
import { Sharing } from "./Sharing";

export function ReportPage() {
  const project = inProject(useProject());
  const { urlParams } = useQueryParams();
  const main = route.useQuery("get", "/api/v1/projects/{name}", project).data?.main_branch ?? "";
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}/releases", project)}
      what="the releases"
    >
      {({ items }) => {
        const [newest, previous] = groupBy(items, ({ commit }) => commit).map(([{ name }]) => name);
        const [base = "", head = main] = previous ? [previous, newest] : [newest];
        return (
          <ReportOf base={urlParams.get("base") ?? base} head={urlParams.get("head") ?? head} />
        );
      }}
    </Loaded>
  );
}

function ReportOf({ base, head }: { base: string; head: string }) {
  const { setAll } = useQueryParams();
  const enabled = base !== "" && head !== "";
  const query = route.useQuery(
    "get",
    "/api/v1/projects/{name}/report",
    inProject(useProject(), { base, head, document: "markdown" as const }),
    { enabled, refetchInterval: unlessDenied(SLOW_REFRESH_MS) },
  );
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    setAll({ base: String(fields.get("base")).trim(), head: String(fields.get("head")).trim() });
  }
  return (
    <div className="report">
      <PageTitle>{query.data?.title ?? "Release report"}</PageTitle>
      <form
        className="controls"
        aria-label="The two releases"
        onSubmit={submit}
        key={`${base}\n${head}`}
      >
        <Input label="Earlier release" name="base" list={REVISIONS} defaultValue={base} required />
        <Input label="Later release" name="head" list={REVISIONS} defaultValue={head} required />
        <button type="submit">Show the report</button>
      </form>
      <RevisionOptions />
      {enabled ? (
        <Loaded query={query} what="the report">
          {(report) => (
            <>
              <Sharing key={report.title} report={report} />
              <ReportBody report={report} />
            </>
          )}
        </Loaded>
      ) : (
        <p className="empty">
          The main branch has no release yet. A branch or a commit’s hash works too.
        </p>
      )}
    </div>
  );
}
