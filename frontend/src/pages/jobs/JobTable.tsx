import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { agentsQuery } from "../../api/machines";
import type { JobSummary } from "../../api/types";
import { Table } from "../../components/Table";
import { Verdict } from "../../components/Verdict";
import { clipped, formatMoment } from "../../format/text";
import { jobUrl } from "../../routes";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { describeJob, placeOfJob } from "./describeJob";
import { statusOf } from "./waiting";

export function JobTable({ jobs }: { jobs: JobSummary[] }) {
  const [project, names] = [useProject(), useCommitNames()];
  const agents = useQuery(agentsQuery(project)).data;
  return (
    <Table
      label="Jobs"
      stacks
      rows={jobs}
      columns={[
        {
          title: "Job",
          cell: (job) => <Link to={jobUrl(project, job.id)}>{describeJob(job, names)}</Link>,
        },
        { title: "State", cell: (job) => <Verdict>{job.verdict ?? job.state}</Verdict> },
        { title: "Status", wraps: true, cell: (job) => clipped(statusOf(job, agents), 160) },
        { title: "Machine", cell: placeOfJob },
        { title: "Queued", cell: (job) => formatMoment(job.created_at) },
      ]}
    />
  );
}
