import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { api, bodyOf } from "../../api/client";
import { inProject } from "../../api/hooks";
import { seriesQuery } from "../../api/series";
import { Choice, Form, Input } from "../../components/Form";
import { compareNaturally } from "../../format/text";
import { useProject } from "../../shell/useProject";

const FIELDS = ["benchmark", "variant", "metric", "machine", "config"] as const;
type Field = (typeof FIELDS)[number];

export function RenameForm() {
  const project = useProject();
  const [field, setField] = useState<Field>("benchmark");
  const { data: series = [] } = useQuery(seriesQuery(project));
  const namesOf = (wanted: Field) =>
    [...new Set(series.map((each) => each[wanted]))].sort(compareNaturally);
  const listId = useId();
  return (
    <Form
      label="A rename"
      verb="Join"
      confirm={(entered) =>
        namesOf(field).includes(entered("old")) &&
        !namesOf(field).includes(entered("new")) &&
        `No series has the ${field} “${entered("new")}”. Give “${entered("old")}” that new name?`
      }
      write={(entered) => {
        const body = {
          field,
          old: entered("old"),
          new: entered("new"),
          only: { machine: entered("machine") || null, benchmark: entered("benchmark") || null },
          reason: entered("reason"),
        };
        return bodyOf(api.POST("/api/v1/projects/{name}/renames", { ...inProject(project), body }));
      }}
      done={({ summary }) => <p>Done: {summary}.</p>}
    >
      <Choice
        label="What was renamed"
        options={FIELDS}
        value={field}
        onChange={(event) => setField(event.target.value as Field)}
      />
      <Input label="Old name" name="old" list={listId} size={16} required />
      <Input label="New name" name="new" list={listId} size={16} required />
      <datalist id={listId}>
        {namesOf(field).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {field !== "machine" && (
        <Choice label="On machine" name="machine" options={[["", "all"], ...namesOf("machine")]} />
      )}
      {(field === "variant" || field === "metric") && (
        <Choice
          label="In benchmark"
          name="benchmark"
          options={[["", "all"], ...namesOf("benchmark")]}
        />
      )}
      <Input label="Why" name="reason" />
    </Form>
  );
}
