import type { AlertCount } from "../../api/types";
import { counted } from "../../format/text";

export const total = (counts: AlertCount[]) => counts.reduce((sum, { count }) => sum + count, 0);

/** Counts what has not recovered, and what nobody has dismissed. */
export function headingOf(counts: AlertCount[]): string {
  const unresolved = counts.filter(
    ({ kind, state, withdrawn }) =>
      kind !== "improvement" && ["open", "acknowledged"].includes(state) && !withdrawn,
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
