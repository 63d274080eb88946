import { useState, type ChangeEvent, type ReactNode } from "react";
import { hasStatus } from "../api/client";
import { Form } from "./Form";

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
  const { label, stored, fields, save, children } = props;
  const [edits, setEdits] = useState(new Map<Name, Edit>());
  const [wasRefused, setWasRefused] = useState(false);
  const edit = (name: Name, text: string, seen: unknown) =>
    setEdits((earlier) => new Map(earlier).set(name, { text, seen }));
  const drop = (name: Name) =>
    setEdits((earlier) => new Map([...earlier].filter(([other]) => other !== name)));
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
    setEdits((current) => {
      const later = [...current].filter(([name, latest]) => latest !== edits.get(name));
      return new Map(
        later.map(([name, { text, seen }]) => [
          name,
          { text, seen: edits.has(name) ? answer[name] : seen },
        ]),
      );
    });
  }
  return (
    <>
      <Form label={label} verb="Save" write={write} onSaved={forgetSaved}>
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
          <button onClick={() => drop(name)}>Keep theirs</button>{" "}
          <button onClick={() => edit(name, text, stored[name])}>Keep mine</button>
        </div>
      ))}
    </>
  );
}
