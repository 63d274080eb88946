import { api, bodyOf } from "../../api/client";
import { inProject, route } from "../../api/hooks";
import { Choice, Form, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { useRole } from "../../session/useSession";
import { useProject } from "../../shell/useProject";
import { fromPercent, PERCENT_INPUT, toPercent } from "./percent";

export function ProjectForm() {
  const name = useProject();
  const isAdmin = useRole("admin", name);
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}", inProject(name))}
      what="the project"
    >
      {(project) => (
        <Form
          key={name}
          label="Project"
          verb="Save"
          write={(entered) => {
            const [smallest, pinned] = [
              fromPercent(entered("threshold")),
              entered("pinned") || null,
            ];
            // Either of the two has the whole history analysed again, so only a change is sent.
            const body = {
              commit_url: entered("commit_url") || null,
              ...(smallest !== project.smallest_change && { smallest_change: smallest }),
              ...(pinned !== project.pinned_commit && { pinned_commit: pinned }),
              ...(isAdmin && { private: entered("access") === "private" }),
            };
            return bodyOf(api.PATCH("/api/v1/projects/{name}", { ...inProject(name), body }));
          }}
        >
          <Input
            label="Link to a commit"
            name="commit_url"
            size={40}
            defaultValue={project.commit_url ?? ""}
            placeholder="https://example.org/runtime/commit/{hash}"
          />
          <Input
            label="Smallest change, %"
            {...PERCENT_INPUT}
            defaultValue={toPercent(project.smallest_change)}
          />
          <Input
            label="Measure drift from commit"
            name="pinned"
            defaultValue={project.pinned_commit ?? ""}
            placeholder="the oldest"
          />
          <Choice
            label="Access"
            name="access"
            options={["public", "private"]}
            defaultValue={project.private ? "private" : "public"}
            disabled={!isAdmin}
          />
        </Form>
      )}
    </Loaded>
  );
}
