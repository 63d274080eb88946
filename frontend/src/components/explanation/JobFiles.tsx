import type { Job } from "../../api/types";
import { useRole } from "../../session/useSession";

/** Links to what a job left for other tools and other people. */
export function JobFiles({ job }: { job: Job }) {
  const mayReproduce = useRole("upload", job.project, job.machine);
  const url = (file: string) => `/api/v1/jobs/${job.id}/${file}`;
  if (!job.result?.report) return null;
  return (
    <ul>
      <li>
        <a href={url("report")}>A report in Markdown</a>, for an issue tracker
      </li>
      {job.has_reproducer && (
        <li>
          {mayReproduce ? <a href={url("reproducer")}>A reproducer</a> : "A reproducer"}, which runs
          without pgaswatch. It holds the runner’s build steps
          {mayReproduce ? ", so read its case.sh before you pass it on" : ", so it needs a sign-in"}
        </li>
      )}
      {job.result.explanation?.profile && (
        <li>
          The profiles <a href={url("profile?side=base")}>before</a> and{" "}
          <a href={url("profile?side=head")}>after</a>, as folded stacks for speedscope or
          FlameGraph
        </li>
      )}
    </ul>
  );
}
