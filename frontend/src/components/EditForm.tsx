import { useState, type ChangeEvent, type ReactNode } from "react";
import { hasStatus } from "../api/client";
import { Form } from "./Form";
import { useDraft } from "./useDraft";

interface Field {
  name: string;
  label: string;
  value: string;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

interface Edit {
  text: string;
  /** The stored value when the editing began. */
  seen: unknown;
}

type Stored<Name extends string> = Partial<Record<Name, unknown>>;

interface Props<Name extends string> {
  label: string;
  /** Tells apart the things that one form of a page may be for. */
  of?: number;
  /** As the API has it. */
  stored: Stored<NoInfer<Name>>;
  /** Each field's label, and its stored value as text. */
  fields: Record<Name, [label: string, text: string]>;
  save: (
    edited: Partial<Record<Name, string>>,
    previous: Record<string, unknown>,
  ) => Promise<Stored<NoInfer<Name>>>;
  children: (field: (name: Name) => Field) => ReactNode;
}

/**
 * Saves only what was edited here, and only over the values that were seen here. The other fields
 * follow the server, where others may edit.
 */
export function EditForm<Name extends string>(props: Props<Name>) {
  const { label, of, stored, fields, save, children } = props;
  const [draft, setDraft, wasRestored] = useDraft<[Name, Edit]>(`${label} ${of}`);
  const edits = new Map(draft);
  const [choices, setChoices] = useState(0);
  const [wasRefused, setWasRefused] = useState(false);
  const edit = (name: Name, text: string, seen: unknown) =>
    setDraft((earlier) => [...new Map(earlier).set(name, { text, seen })]);
  function settle(name: Name, mine?: string) {
    setChoices(choices + 1);
    if (mine === undefined) setDraft((earlier) => earlier.filter(([other]) => other !== name));
    else edit(name, mine, stored[name]);
  }
  const field = (name: Name): Field => ({
    name,
    label: fields[name][0],
    value: edits.get(name)?.text ?? fields[name][1],
    onChange: ({ target }) =>
      edit(name, target.value, (edits.get(name) ?? { seen: stored[name] }).seen),
  });
  const changed = [...edits].filter(([name, { text }]) => text !== fields[name][1]);
  const conflicts = changed.filter(
    ([name, { seen }]) => wasRefused && JSON.stringify(seen) !== JSON.stringify(stored[name]),
  );

  function write() {
    const texts = changed.map(([name, { text }]) => [name, text.trim()]);
    const previous = changed.map(([name, { seen }]) => [name, seen]);
    return save(Object.fromEntries(texts), Object.fromEntries(previous)).catch((error) => {
      setWasRefused(hasStatus(error, 409));
      throw error;
    });
  }
  function forgetSaved(answer: Stored<Name>) {
    setWasRefused(false);
    // Whatever was typed while it was saving stays.
    setDraft((current) =>
      current
        .filter(([name, latest]) => latest !== edits.get(name))
        .map(([name, { text, seen }]) => [
          name,
          { text, seen: edits.has(name) ? answer[name] : seen },
        ]),
    );
  }

  return (
    <>
      {wasRestored && changed.length > 0 && (
        <p className="notice">What you typed here is not saved yet.</p>
      )}
      <Form label={label} verb="Save" write={write} onSaved={forgetSaved} attempt={choices}>
        {children(field)}
      </Form>
      {conflicts.map(([name, { text }]) => (
        <div
          key={name}
          className="notice"
          role="group"
          aria-label={`Conflict in ${fields[name][0]}`}
        >
          <p>
            {fields[name][0]} is now {fields[name][1] ? <q>{fields[name][1]}</q> : "empty"}. Choose
            one, and save again.
          </p>
          <button onClick={() => settle(name)}>Keep theirs</button>{" "}
          <button onClick={() => settle(name, text)}>Keep mine</button>
        </div>
      ))}
    </>
  );
}
