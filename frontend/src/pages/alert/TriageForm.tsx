import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type FormEvent } from "react";
import { alertQuery, ALERTS_KEY, triageAlert } from "../../api/alerts";
import { ApiError } from "../../api/client";
import type { Alert, Triage } from "../../api/types";
import { Select } from "../../components/Select";
import { STATE_NAMES, STATES } from "../../format/alerts";

const TOKEN_KEY = "pgaswatch-token";
const STATE_OPTIONS = STATES.map((state) => ({ value: state, label: STATE_NAMES[state] }));

export function TriageForm({ alert }: { alert: Alert }) {
  const queryClient = useQueryClient();
  // Only edited fields are sent, so that saving a state keeps a colleague's newer note.
  const [edits, setEdits] = useState<Triage>({});
  const [token, setToken] = useState(() => sessionStorage.getItem(TOKEN_KEY) ?? "");

  const save = useMutation({
    mutationFn: () => triageAlert(alert.id, edits, token.trim()),
    onSuccess: (saved) => {
      sessionStorage.setItem(TOKEN_KEY, token.trim());
      queryClient.setQueryData(alertQuery(alert.id).queryKey, saved);
      void queryClient.invalidateQueries({ queryKey: ALERTS_KEY });
      setEdits({});
    },
  });

  function edit(fields: Triage) {
    setEdits({ ...edits, ...fields });
    save.reset();
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    save.mutate();
  }

  return (
    <form className="triage" onSubmit={submit}>
      <h2>Triage</h2>
      <div className="controls">
        <Select
          label="State"
          options={STATE_OPTIONS}
          value={edits.state ?? alert.state}
          onChange={(state) => edit({ state })}
        />
        <div className="field">
          <label htmlFor="token">Token</label>
          <input
            id="token"
            type="password"
            autoComplete="off"
            required
            pattern="\s*[!-~]+\s*"
            aria-describedby="token-hint"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </div>
        <div className="field">
          <label htmlFor="ticket">Ticket</label>
          <input
            id="ticket"
            type="url"
            value={edits.ticket ?? alert.ticket}
            onChange={(event) => edit({ ticket: event.target.value })}
          />
        </div>
        <div className="field note">
          <label htmlFor="note">Note</label>
          <textarea
            id="note"
            rows={3}
            value={edits.note ?? alert.note}
            onChange={(event) => edit({ note: event.target.value })}
          />
        </div>
        <button type="submit" disabled={save.isPending}>
          Save
        </button>
        <span role="status">{save.isSuccess && "Saved."}</span>
      </div>
      {save.error && (
        <p className="notice bad" role="alert">
          Not saved: {explain(save.error)}
        </p>
      )}
      <p className="muted" id="token-hint">
        Saving needs a token, such as the one in <code>admin-token</code> in the server’s data
        folder. This tab keeps it until you close it.
      </p>
    </form>
  );
}

function explain(error: Error): string {
  if (!(error instanceof ApiError)) return "the server does not answer. Try again once it is up.";
  return error.status === 401 ? "the server does not know that token." : `${error.message}.`;
}
