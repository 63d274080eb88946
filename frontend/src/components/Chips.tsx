import type { ReactNode } from "react";

interface Props {
  label: string;
  options: { value: string; label: ReactNode }[];
  /** None picked means all. */
  picked: string[];
  /** If it means something else. */
  whenNone?: string;
  onChange: (picked: string[]) => void;
}

export function Chips({ label, options, picked, whenNone = "All", onChange }: Props) {
  const toggled = (value: string) =>
    picked.includes(value) ? picked.filter((each) => each !== value) : [...picked, value];
  return (
    <fieldset className="chips">
      <legend>{label}</legend>
      <button aria-pressed={picked.length === 0} onClick={() => onChange([])}>
        {whenNone}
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
