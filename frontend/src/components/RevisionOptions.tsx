import type { ReactNode } from "react";
import { inProject, route } from "../api/hooks";
import { useProject } from "../shell/useProject";

export const REVISIONS = "revisions";

/** Suggests the releases and branches to each input whose `list` is `REVISIONS`. */
export function RevisionOptions({ children }: { children?: ReactNode }) {
  const project = inProject(useProject());
  const names = route.useQuery("get", "/api/v1/projects/{name}/commit-names", project).data;
  const branches = route.useQuery("get", "/api/v1/projects/{name}/branches", project).data;
  return (
    <datalist id={REVISIONS}>
      {[...(branches?.items ?? []), ...(names?.items ?? [])].map(({ name }, index) => (
        <option key={index} value={name} />
      ))}
      {children}
    </datalist>
  );
}
