import { useId } from "react";
import { api, bodyOf } from "../../api/client";
import { byId } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { Choice, Form, Input, type Entered } from "../../components/Form";
import { STATE_NAMES, STATES } from "../../format/alerts";
import { NeedsRole } from "../../session/NeedsRole";

const FIELDS = ["state", "ticket", "note"] as const;

export function TriageForm({ alert }: { alert: Alert }) {
  const noteId = useId();
  function save(entered: Entered) {
    // Only edited fields are sent, so that saving a state keeps a colleague's newer note.
    const edited = FIELDS.filter((field) => entered(field) !== alert[field].trim());
    const body = Object.fromEntries(edited.map((field) => [field, entered(field)]));
    return bodyOf(api.PATCH("/api/v1/alerts/{id}", { ...byId(alert.id), body }));
  }
  return (
    <section className="card triage">
      <h2>Triage</h2>
      <NeedsRole least="triage" to="triage it">
        <Form label="Triage" verb="Save" write={save}>
          <Choice
            label="State"
            name="state"
            key={alert.state}
            defaultValue={alert.state}
            options={STATES.map((state) => [state, STATE_NAMES[state]])}
          />
          <Input label="Ticket" name="ticket" type="url" defaultValue={alert.ticket} />
          <div className="field note">
            <label htmlFor={noteId}>Note</label>
            <textarea id={noteId} name="note" rows={2} defaultValue={alert.note} />
          </div>
        </Form>
      </NeedsRole>
    </section>
  );
}
