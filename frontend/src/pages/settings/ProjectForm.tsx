import { api, bodyOf } from "../../api/client";
import { inProject, route } from "../../api/hooks";
import { EditForm } from "../../components/EditForm";
import { Choice, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { useRole } from "../../session/useSession";
import { useProject } from "../../shell/useProject";
import { fromPercent, PERCENT_INPUT, toPercent } from "./percent";
import { useCommitNames } from "../../shell/useCommitNames";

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
          key={name}
          label="Project"
          stored={{
            link: project.commit_url ?? "",
            threshold: toPercent(project.smallest_change),
            pinned: names.label(project.pinned_commit ?? ""),
            branches: project.release_branches.join(" "),
            access: project.private ? "private" : "public",
          }}
          save={({ link, threshold, pinned, branches, access }) => {
            const body = {
              ...(link !== undefined && { commit_url: link || null }),
              ...(threshold !== undefined && { smallest_change: fromPercent(threshold) }),
              ...(pinned !== undefined && { pinned_commit: pinned || null }),
              ...(branches !== undefined && {
                release_branches: branches.split(/[\s,]+/).filter(Boolean),
              }),
              ...(access !== undefined && { private: access === "private" }),
            };
            return bodyOf(api.PATCH("/api/v1/projects/{name}", { ...inProject(name), body }));
          }}
        >
          {(field) => (
            <>
              <Input
                label="Link to a commit"
                {...field("link")}
                size={40}
                placeholder="https://example.org/runtime/commit/{hash}"
              />
              <Input label="Smallest change, %" {...PERCENT_INPUT} {...field("threshold")} />
              <Input
                label="Measure drift from commit"
                {...field("pinned")}
                placeholder="the oldest"
              />
              <Input
                label="Release branches"
                {...field("branches")}
                placeholder="release/* stable"
              />
              <Choice
                label="Access"
                options={["public", "private"]}
                {...field("access")}
                disabled={!isAdmin}
              />
            </>
          )}
        </EditForm>
      )}
    </Loaded>
  );
}
