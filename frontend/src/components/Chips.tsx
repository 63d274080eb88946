import type { ReactNode } from "react";

interface Props {
  label: string;
  options: { value: string; label: ReactNode }[];
  /** None picked means all. */
  picked: string[];
  onChange: (picked: string[]) => void;
}

export function Chips({ label, options, picked, onChange }: Props) {
  const toggled = (value: string) =>
    picked.includes(value) ? picked.filter((each) => each !== value) : [...picked, value];
  return (
    <fieldset className="chips">
      <legend>{label}</legend>
      <button aria-pressed={picked.length === 0} onClick={() => onChange([])}>
        All
      </button>
      {options.map((option) => (
        <button
          key={option.value}
          aria-pressed={picked.includes(option.value)}
          onClick={() => onChange(toggled(option.value))}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
