import { useState } from "react";
import { api, bodyOf, hasStatus } from "../../api/client";
import { inProject } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { AssigneeInput } from "../../components/AssigneeInput";
import { Choice, Form, Input, type FieldReader } from "../../components/Form";
import { STATE_OPTIONS } from "../../format/alerts";
import { counted } from "../../format/text";
import { useProject } from "../../shell/useProject";

const FIELDS = ["state", "assignee", "ticket"] as const;
type Field = (typeof FIELDS)[number];

interface Props {
  alerts: Alert[];
  onConflict: () => Promise<void>;
  onDone: () => void;
}

/** `alerts` are as they were when selected, so a colleague's later change is a conflict. */
export function BulkTriage({ alerts, onConflict, onDone }: Props) {
  const project = useProject();
  const [field, setField] = useState<Field>("state");
  async function write(entered: FieldReader) {
    const changes = alerts.map((alert) => ({
      id: alert.id,
      [field]: entered(field),
      previous: { [field]: alert[field] },
    }));
    const request = { ...inProject(project), body: { alerts: changes } };
    try {
      return await bodyOf(api.PATCH("/api/v1/projects/{name}/alerts", request));
    } catch (error) {
      if (hasStatus(error, 409)) await onConflict();
      throw error;
    }
  }
  return (
    <div className="card bulk-triage">
      <Form
        label="Triage the selected alerts"
        verb={`Change ${counted(alerts.length, "alert")}`}
        write={write}
        onSaved={onDone}
      >
        <Choice
          label="Set their"
          options={FIELDS}
          value={field}
          onChange={({ target }) => setField(target.value as Field)}
        />
        {field === "state" && (
          <Choice
            label="New state"
            name="state"
            options={STATE_OPTIONS}
            defaultValue="acknowledged"
          />
        )}
        {field === "assignee" && (
          <AssigneeInput label="New assignee" name="assignee" placeholder="nobody" />
        )}
        {field === "ticket" && <Input label="New ticket" name="ticket" placeholder="none" />}
      </Form>
    </div>
  );
}
