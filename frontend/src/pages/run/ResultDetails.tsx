import { useState } from "react";
import type { Result } from "../../api/types";
import { Facts } from "../../components/Facts";
import { formatJson } from "../../format/text";
import { formatValue } from "../../format/units";
import { summarise } from "./samples";

const medians = (kind: string, parts: Result["phases"]) =>
  Object.entries(parts).flatMap<[string, string]>(([name, samples]) =>
    samples.length > 0 ? [[`${kind} ${name}`, formatValue(summarise(samples).median, "s")]] : [],
  );

const values = (kind: string, entries: Result["check"]) =>
  Object.entries(entries).map<[string, string]>(([name, value]) => [
    `${kind} ${name}`,
    formatJson(value),
  ]);

/** A result's phases, levels, counts and checks. */
export function ResultDetails({ phases, levels, counts, check }: Result) {
  const [isOpen, setOpen] = useState(false);
  const facts = [
    ...medians("phase", phases),
    ...medians("level", levels),
    ...values("count", counts),
    ...values("check", check),
  ];
  if (facts.length === 0) return "–";
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Show</summary>
      {isOpen && <Facts facts={facts} />}
    </details>
  );
}
