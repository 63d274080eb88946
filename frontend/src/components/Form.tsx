import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useId, type ComponentProps, type FormEvent, type ReactNode } from "react";
import { ApiError } from "../api/client";

/** A mutation that refetches every query afterwards. */
function useWrite<Input, Answer>(write: (input: Input) => Promise<Answer>) {
  const queryClient = useQueryClient();
  return useMutation({ mutationFn: write, onSuccess: () => queryClient.invalidateQueries() });
}

function ErrorMessage({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      That did not work:{" "}
      {error instanceof ApiError
        ? `${error.message}.`
        : "the server does not answer. Try again once it is up."}
    </p>
  );
}

export type FieldReader = (name: string) => string;

interface FormProps<Answer> {
  label: string;
  /** What its button says. */
  verb: string;
  write: (entered: FieldReader) => Promise<Answer>;
  done?: (answer: Answer) => ReactNode;
  /** Called once every query has been refetched. */
  onSaved?: () => void;
  children: ReactNode;
}

export function Form<Answer>({ label, verb, write, done, onSaved, children }: FormProps<Answer>) {
  const saving = useWrite(write);
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    // An error is shown from the mutation's own state.
    saving.mutateAsync((name) => String(fields.get(name) ?? "").trim()).then(onSaved, () => {});
  }
  return (
    <form aria-label={label} onSubmit={submit} onChange={saving.reset}>
      <div className="controls">
        {children}
        <button type="submit" disabled={saving.isPending}>
          {verb}
        </button>
      </div>
      <div role="status">{saving.isSuccess && (done ? done(saving.data) : <p>Saved.</p>)}</div>
      <ErrorMessage error={saving.error} />
    </form>
  );
}

export function Input({ label, ...input }: { label: string } & ComponentProps<"input">) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} {...input} />
    </div>
  );
}

interface ChoiceProps extends ComponentProps<"select"> {
  label: string;
  /** Each a value, or a value and its label. */
  options: readonly (string | readonly [string, string])[];
}

export function Choice({ label, options, ...select }: ChoiceProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {options
          .map((option) => (typeof option === "string" ? [option, option] : option))
          .map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
      </select>
    </div>
  );
}

export function Action({ write, children }: { write: () => Promise<unknown>; children: string }) {
  const acting = useWrite(write);
  return (
    <>
      <button type="button" disabled={acting.isPending} onClick={() => acting.mutate(undefined)}>
        {children}
      </button>
      <ErrorMessage error={acting.error} />
    </>
  );
}
