import { useQuery } from "@tanstack/react-query";
import { useId, type ComponentProps } from "react";
import { alertCountsQuery } from "../api/alerts";
import { useSession } from "../session/useSession";
import { useProject } from "../shell/useProject";
import { Input } from "./Form";

/** Takes any name, and suggests the reader's own and those in use. */
export function AssigneeInput(input: ComponentProps<typeof Input>) {
  const listId = useId();
  const inUse = useQuery(alertCountsQuery(useProject())).data?.assignees ?? [];
  const names = new Set([useSession()?.name ?? [], inUse].flat());
  return (
    <>
      <Input {...input} list={listId} autoComplete="off" />
      <datalist id={listId}>
        {[...names].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
