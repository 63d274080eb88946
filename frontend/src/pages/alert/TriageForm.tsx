import { useId } from "react";
import { api, bodyOf } from "../../api/client";
import { byId } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { EditForm } from "../../components/EditForm";
import { Choice, Input } from "../../components/Form";
import { STATE_NAMES, STATES } from "../../format/alerts";
import { NeedsRole } from "../../session/NeedsRole";

export function TriageForm({ alert }: { alert: Alert }) {
  const noteId = useId();
  return (
    <section className="card triage">
      <h2>Triage</h2>
      <NeedsRole least="triage" to="triage it">
        <EditForm
          label="Triage"
          stored={{ state: alert.state, ticket: alert.ticket, note: alert.note }}
          save={({ state, ...texts }) => {
            const body = { ...texts, state: STATES.find((known) => known === state) };
            return bodyOf(api.PATCH("/api/v1/alerts/{id}", { ...byId(alert.id), body }));
          }}
        >
          {(field) => (
            <>
              <Choice
                label="State"
                {...field("state")}
                options={STATES.map((state) => [state, STATE_NAMES[state]])}
              />
              <Input label="Ticket" type="url" {...field("ticket")} />
              <div className="field note">
                <label htmlFor={noteId}>Note</label>
                <textarea id={noteId} rows={2} {...field("note")} />
              </div>
            </>
          )}
        </EditForm>
      </NeedsRole>
    </section>
  );
}
