import { api, bodyOf } from "../../api/client";
import { inProject } from "../../api/hooks";
import { Form, Input } from "../../components/Form";
import { shellWord } from "../../format/text";
import { useProject } from "../../shell/useProject";
import { leaveWith } from "../../shell/Farewell";

export function DeleteProject() {
  const project = useProject();
  return (
    <>
      <p>
        Its runs, alerts, jobs and tokens are deleted with it, and this cannot be undone. To keep a
        copy, first run <code>pgaswatch export --project {shellWord(project)} -o copy.gz</code>.
      </p>
      <Form
        label="Deleting the project"
        verb="Delete for good"
        write={async (entered) => {
          const confirmed = inProject(project, { confirm: entered("name") });
          await bodyOf(api.DELETE("/api/v1/projects/{name}", confirmed));
          // A new page load, since every cached answer is about what no longer exists.
          leaveWith(`The project ${project} is deleted.`);
        }}
      >
        <Input label={`Type ${project} to confirm`} name="name" autoComplete="off" required />
      </Form>
    </>
  );
}
