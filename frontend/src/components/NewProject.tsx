import { useNavigate } from "react-router-dom";
import { api, bodyOf } from "../api/client";
import { projectUrl } from "../routes";
import { Choice, Form, Input } from "./Form";

export function NewProject() {
  const navigate = useNavigate();
  return (
    <Form
      label="A new project"
      verb="Create"
      write={(entered) => {
        const body = {
          name: entered("name"),
          main_branch: entered("main_branch"),
          private: entered("private") !== "public",
        };
        return bodyOf(api.POST("/api/v1/projects", { body }));
      }}
      onSaved={({ name }) => navigate(projectUrl(name))}
    >
      <Input label="Name" name="name" required />
      <Input label="Main branch" name="main_branch" defaultValue="main" required />
      <Choice
        label="Readable by"
        name="private"
        options={[
          ["private", "only those with a role"],
          ["public", "anyone"],
        ]}
      />
    </Form>
  );
}
