import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Navigate } from "react-router-dom";
import { jobUrl } from "../../routes";
import { api, bodyOf } from "../../api/client";
import { agentsQuery } from "../../api/machines";
import type { JobSummary } from "../../api/types";
import { Choice, Form, Input, type FieldReader } from "../../components/Form";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { useMayTriage } from "../../session/useSession";
import { newestFirst } from "./waiting";

const KINDS = [
  ["compare", "compare two commits"],
  ["bisect", "bisect between two"],
  ["explain", "profile two commits"],
  ["run", "measure one"],
] as const;

function listed(text: string): string[] | undefined {
  return text ? text.split(/[\s,]+/).filter(Boolean) : undefined;
}

/** Query parameters prefill it, so that other pages can propose a job. */
export function NewJob() {
  const project = useProject();
  const { urlParams } = useQueryParams();
  const mayTriage = useMayTriage(project);
  // Not every machine that has results, since only an agent takes a job.
  const agents = newestFirst(useQuery(agentsQuery(project)).data ?? []);
  const machines = [...new Set(agents.map(({ machine }) => machine))].filter(mayTriage);
  const [kind, setKind] = useState<JobSummary["kind"]>(
    KINDS.find(([kindName]) => kindName === urlParams.get("kind"))?.[0] ?? "compare",
  );
  const proposed = (name: string) => ({ name, defaultValue: urlParams.get(name) ?? undefined });

  function start(entered: FieldReader) {
    const body = {
      kind,
      project,
      machine: entered("machine"),
      config: entered("config") || undefined,
      base: entered("base") || undefined,
      head: entered("head"),
      families: listed(entered("families")),
      ranks: listed(entered("ranks"))?.map(Number),
      priority: 0,
      suspects: [],
    };
    return bodyOf(api.POST("/api/v1/jobs", { body }));
  }
  return (
    <Form
      label="Start a job"
      verb="Start"
      write={start}
      done={(job) => <Navigate to={jobUrl(project, job.id)} />}
    >
      <Choice
        label="Kind"
        options={KINDS}
        value={kind}
        onChange={(event) => setKind(event.target.value as typeof kind)}
      />
      {kind !== "run" && <Input label="Base" {...proposed("base")} size={12} required />}
      <Input label="Head" {...proposed("head")} size={12} required />
      <Input
        label="Machine"
        name="machine"
        key={urlParams.get("machine") ?? machines.toSorted().join()}
        defaultValue={urlParams.get("machine") ?? machines[0]}
        list="machines"
        size={12}
        required
      />
      <datalist id="machines">
        {machines.map((machine) => (
          <option key={machine} value={machine} />
        ))}
      </datalist>
      <Input label="Config" {...proposed("config")} size={10} placeholder="any" />
      <Input label="Families" {...proposed("families")} size={10} placeholder="all" />
      <Input label="Ranks" {...proposed("ranks")} size={8} placeholder="all" pattern="[0-9, ]*" />
    </Form>
  );
}
