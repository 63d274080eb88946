import { inProject, route } from "../api/hooks";
import { Select } from "../components/Select";
import { compareNaturally } from "../format/text";
import { useProject } from "../shell/useProject";
import { useQueryParams } from "../shell/useQueryParams";

/** Undefined for the main branch. */
export const useBranch = () => useQueryParams().urlParams.get("branch") || undefined;

/** Shows nothing in a project that has only its main branch. */
export function BranchPicker() {
  const [project, branch] = [useProject(), useBranch()];
  const { setAll } = useQueryParams();
  const main = route.useQuery("get", "/api/v1/projects/{name}", inProject(project)).data
    ?.main_branch;
  const all = route.useQuery("get", "/api/v1/projects/{name}/branches", inProject(project)).data;
  const others = (all?.items ?? []).map(({ name }) => name).filter((name) => name !== main);
  if (main === undefined || (others.length === 0 && !branch)) return null;
  const ofTheLastBranch = { commit: undefined, base: undefined, from: undefined, to: undefined };
  return (
    <Select
      label="Branch"
      value={branch ?? main}
      options={[main, ...others.sort(compareNaturally)].map((name) => ({
        value: name,
        label: name,
      }))}
      onChange={(name) => setAll({ ...ofTheLastBranch, branch: name === main ? undefined : name })}
    />
  );
}
