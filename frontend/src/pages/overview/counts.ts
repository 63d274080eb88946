import type { AlertCount, AlertState } from "../../api/types";
import { counted } from "../../format/text";
import { UNRESOLVED } from "../../format/alerts";

export const total = (counts: AlertCount[]) => counts.reduce((sum, { count }) => sum + count, 0);

/** A withdrawn alert is in no state, as far as the page counts. */
export const countIn = (state: AlertState, counts: AlertCount[]) =>
  total(counts.filter((group) => group.state === state && !group.withdrawn));

/** Counts what has not recovered, and what nobody has dismissed. */
export function headingOf(counts: AlertCount[]): string {
  const unresolved = counts.filter(
    ({ kind, state, withdrawn }) =>
      kind !== "improvement" && UNRESOLVED.includes(state) && !withdrawn,
  );
  const statusOf = ({ suspected, priority, state }: AlertCount) =>
    suspected ? "suspected" : priority === "low" ? "low" : state;
  const parts = ["open", "acknowledged", "suspected"].flatMap((status) =>
    ["regression", "failure"].flatMap((kind) => {
      const count = total(
        unresolved.filter((group) => statusOf(group) === status && group.kind === kind),
      );
      return count > 0 ? [counted(count, `${status} ${kind}`)] : [];
    }),
  );
  return (
    parts.join(", ") || `No open regression${unresolved.length > 0 ? " above low priority" : ""}`
  );
}
