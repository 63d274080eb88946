import { useState, type ChangeEvent, type ReactNode } from "react";
import { Form } from "./Form";

interface Field {
  name: string;
  value: string;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

interface Props<Name extends string> {
  label: string;
  stored: Record<Name, string>;
  save: (edited: Partial<Record<Name, string>>) => Promise<unknown>;
  children: (field: (name: Name) => Field) => ReactNode;
}

/** Saves only what was edited here. The other fields follow the server, where others may edit. */
export function EditForm<Name extends string>({ label, stored, save, children }: Props<Name>) {
  const [edits, setEdits] = useState<Partial<Record<Name, string>>>({});
  const field = (name: Name): Field => ({
    name,
    value: edits[name] ?? stored[name],
    onChange: ({ target: { value } }) => setEdits((earlier) => ({ ...earlier, [name]: value })),
  });
  function write() {
    const changed = (Object.entries(edits) as [Name, string][])
      .filter(([name, value]) => value !== stored[name])
      .map(([name, value]) => [name, value.trim()]);
    return save(Object.fromEntries(changed));
  }
  // Whatever was typed while it was saving stays.
  const forget = () => setEdits((current) => (current === edits ? {} : current));
  return (
    <Form label={label} verb="Save" write={write} onSaved={forget}>
      {children(field)}
    </Form>
  );
}
