import { api, bodyOf } from "../../api/client";
import { byId } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { AssigneeInput } from "../../components/AssigneeInput";
import { EditForm } from "../../components/EditForm";
import { Choice, Input, TextArea } from "../../components/Form";
import { STATE_OPTIONS, STATES } from "../../format/alerts";
import { NeedsRole } from "../../session/NeedsRole";

export function TriageForm({ alert }: { alert: Alert }) {
  return (
    <section className="card">
      <h2>Triage</h2>
      <NeedsRole least="triage" to="triage it" machine={alert.machine}>
        <EditForm
          label="Triage"
          stored={alert}
          fields={{
            state: ["State", alert.state],
            assignee: ["Assignee", alert.assignee],
            ticket: ["Ticket", alert.ticket],
            note: ["Note", alert.note],
          }}
          save={({ state, ...texts }, previous) => {
            const body = { ...texts, state: STATES.find((known) => known === state), previous };
            return bodyOf(api.PATCH("/api/v1/alerts/{id}", { ...byId(alert.id), body }));
          }}
        >
          {(field) => (
            <>
              <Choice {...field("state")} options={STATE_OPTIONS} />
              <AssigneeInput {...field("assignee")} size={16} />
              <Input {...field("ticket")} placeholder="a name or a URL" />
              <TextArea {...field("note")} />
            </>
          )}
        </EditForm>
      </NeedsRole>
    </section>
  );
}
