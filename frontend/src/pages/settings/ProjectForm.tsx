import { api, bodyOf } from "../../api/client";
import { inProject, route } from "../../api/hooks";
import { EditForm } from "../../components/EditForm";
import { Choice, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { useRole } from "../../session/useSession";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { fromPercent, PERCENT_INPUT, toPercent } from "./percent";

export function ProjectForm() {
  const names = useCommitNames();
  const name = useProject();
  const isAdmin = useRole("admin", name);
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}", inProject(name))}
      what="the project"
    >
      {(project) => (
        <EditForm
          label="Project"
          stored={project}
          fields={{
            commit_url: ["Link to a commit", project.commit_url ?? ""],
            smallest_change: ["Smallest change, %", toPercent(project.smallest_change)],
            pinned_commit: ["Measure drift from commit", names.label(project.pinned_commit ?? "")],
            release_branches: ["Release branches", project.release_branches.join(" ")],
            private: ["Access", project.private ? "private" : "public"],
          }}
          save={(edited, previous) => {
            const { commit_url: link, smallest_change: threshold, pinned_commit: pinned } = edited;
            const body = {
              previous,
              ...(link !== undefined && { commit_url: link || null }),
              ...(threshold !== undefined && { smallest_change: fromPercent(threshold) }),
              ...(pinned !== undefined && { pinned_commit: pinned || null }),
              release_branches: edited.release_branches?.split(/[\s,]+/).filter(Boolean),
              ...(edited.private && { private: edited.private === "private" }),
            };
            return bodyOf(api.PATCH("/api/v1/projects/{name}", { ...inProject(name), body }));
          }}
        >
          {(field) => (
            <>
              <Input
                {...field("commit_url")}
                size={40}
                placeholder="https://example.org/runtime/commit/{hash}"
              />
              <Input {...field("smallest_change")} {...PERCENT_INPUT} />
              <Input {...field("pinned_commit")} placeholder="the oldest" />
              <Input {...field("release_branches")} placeholder="such as release/*" />
              <Choice {...field("private")} options={["public", "private"]} disabled={!isAdmin} />
            </>
          )}
        </EditForm>
      )}
    </Loaded>
  );
}
