import { useMutation, useQueryClient } from "@tanstack/react-query";
import {
  useEffect,
  useId,
  useRef,
  useState,
  type ComponentProps,
  type FormEvent,
  type MouseEvent,
  type ReactNode,
} from "react";
import { ApiError, hasStatus } from "../api/client";

/** A mutation that refetches every query afterwards, and after a conflict too. */
function useWrite<Input, Answer>(write: (input: Input) => Promise<Answer>) {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: write,
    onSettled: (_, error) => (!error || hasStatus(error, 409)) && queryClient.invalidateQueries(),
  });
}

/** An outcome, until anything else is written: that may undo it, or fail. */
export function useOutcome<Outcome>(lasts?: (outcome: Outcome) => boolean) {
  const writes = useQueryClient().getMutationCache();
  const [outcome, setOutcome] = useState<Outcome>();
  const isPassing = outcome !== undefined && !lasts?.(outcome);
  useEffect(() => {
    if (isPassing) return writes.subscribe(({ type }) => type === "added" && setOutcome(undefined));
  }, [writes, isPassing]);
  return [outcome, setOutcome] as const;
}

/** Calls each field what the form calls it, where the form has a control of that name. */
function describeError(error: Error, form?: HTMLFormElement | null): string {
  if (!(error instanceof ApiError)) return "the server does not answer. Try again once it is up";
  const faults = error.faults.map(({ field, cause }) => {
    const control = form?.elements.namedItem(field.replace(/[.[].*/, ""));
    const label = control && "labels" in control && (control as HTMLInputElement).labels?.[0];
    return label ? `${label.textContent}: ${cause}` : cause;
  });
  return faults.join("; ") || error.message;
}

function ErrorMessage({ error, form }: { error: Error | null; form?: HTMLFormElement | null }) {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      That did not work: {describeError(error, form)}.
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
  onSaved?: (answer: Answer) => void;
  /** It adds one more of something, so it empties itself. */
  adds?: boolean;
  /** The answer cannot be had again, so it stays until the next one. */
  isSecret?: (answer: Answer) => boolean;
  /** The question to ask first, if what was entered looks like a slip. */
  confirm?: (entered: FieldReader) => string | false;
  /** An error is shown only as long as this stays the same. */
  attempt?: number;
  children: ReactNode;
}

export function Form<Answer>(props: FormProps<Answer>) {
  const { label, verb, write, done, onSaved, adds, isSecret, confirm, attempt, children } = props;
  const saving = useWrite(write);
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  const [saved, setSaved] = useOutcome<{ answer: Answer }>(({ answer }) => !!isSecret?.(answer));
  const [sentIn, setSentIn] = useState(attempt);
  // A second Enter can come before the button is drawn as disabled.
  const isSending = useRef(false);

  function forgetOutcome() {
    if (saving.isError) saving.reset();
    if (!adds) setSaved(undefined);
  }
  function finish(answer: Answer) {
    setSaved({ answer });
    if (adds) form?.reset();
    onSaved?.(answer);
  }
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (isSending.current) return;
    const fields = new FormData(event.currentTarget);
    const entered: FieldReader = (name) => String(fields.get(name) ?? "").trim();
    const question = confirm?.(entered);
    if (question && !window.confirm(question)) return;
    isSending.current = true;
    forgetOutcome();
    setSentIn(attempt);
    void saving
      .mutateAsync(entered)
      // An error is shown from the mutation's own state.
      .then(finish, () => {})
      .finally(() => (isSending.current = false));
  }
  return (
    <form ref={setForm} aria-label={label} onSubmit={submit} onChange={forgetOutcome}>
      <div className="controls">
        {children}
        <button type="submit" disabled={saving.isPending}>
          {verb}
        </button>
      </div>
      <div role="status">{saved && (done ? done(saved.answer) : <p>Saved.</p>)}</div>
      <ErrorMessage error={sentIn === attempt ? saving.error : null} form={form} />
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

export function TextArea({ label, ...area }: { label: string } & ComponentProps<"textarea">) {
  const id = useId();
  return (
    <div className="field wide">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} rows={2} {...area} />
    </div>
  );
}

interface ActionProps {
  write: () => Promise<unknown>;
  /** The question to ask first, for what cannot be undone. */
  confirm?: string;
  children: string;
}

export function Action({ write, confirm, children }: ActionProps) {
  const acting = useWrite(write);
  function act({ detail: clicks }: MouseEvent) {
    // By the second click of two, another row's button may be under the pointer.
    if (clicks <= 1 && (!confirm || window.confirm(confirm))) acting.mutate(undefined);
  }
  return (
    <>
      <button type="button" disabled={acting.isPending} onClick={act}>
        {children}
      </button>
      <ErrorMessage error={acting.error} />
    </>
  );
}
