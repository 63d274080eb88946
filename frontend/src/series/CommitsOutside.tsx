import { inProject, route } from "../api/hooks";
import { counted } from "../format/text";
import { useProject } from "../shell/useProject";
import { useBranch } from "./BranchPicker";

/** Counts the commits whose results no chart of the branch shows. */
export function CommitsOutside() {
  const [project, branch] = [useProject(), useBranch()];
  const where = inProject(project, { branch });
  const outside = route.useQuery("get", "/api/v1/projects/{name}/commits/outside", where).data;
  if (!outside?.count) return null;
  const examples = outside.newest.slice(0, 3).map(({ name, hash }) => name ?? hash.slice(0, 7));
  return (
    <p className="notice" role="status">
      The history leaves out {counted(outside.count, "measured commit", "measured commits")} that
      the branch’s head does not descend from, as after a force-push: {examples.join(", ")}
      {outside.count > examples.length && " and others"}. Such results are kept, and raise no alert.
    </p>
  );
}
