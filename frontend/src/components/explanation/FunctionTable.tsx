import type { Profile } from "../../api/types";
import { formatNumber, formatValue } from "../../format/units";
import { Table } from "../Table";

const [MOST_GAINS, MOST_LOSSES] = [8, 3];
// Of the larger total.
const SMALLEST_SHARE = 0.002;

/** The functions that gained most, and then those that lost most. */
export function FunctionTable({ profile }: { profile: Profile }) {
  const least = SMALLEST_SHARE * Math.max(profile.base, profile.head);
  const gains = profile.functions.filter(({ base, head }) => head - base > least);
  const losses = profile.functions.filter(({ base, head }) => base - head > least);
  const rows = [...gains.slice(0, MOST_GAINS), ...losses.slice(-MOST_LOSSES)];
  const amount = (value: number) =>
    profile.unit === "s" && value ? formatValue(value, "s") : formatNumber(value);
  if (rows.length === 0) return <p>No function’s cost differs between the two builds.</p>;
  return (
    <Table
      label="Functions"
      rows={rows}
      columns={[
        {
          title: "Function",
          wraps: true,
          cell: (row) => (
            <>
              <code>{row.function}</code> {row.touched && <span className="badge">changed</span>}
              {row.changed_caller && (
                <span className="muted">called from the changed {row.changed_caller}</span>
              )}
            </>
          ),
        },
        { title: "Where", cell: (row) => [row.file, row.line].filter(Boolean).join(":") || "–" },
        { title: "Before", numeric: true, cell: (row) => amount(row.base) },
        { title: "After", numeric: true, cell: (row) => amount(row.head) },
        {
          title: "Difference",
          numeric: true,
          cell: ({ base, head }) => (head > base ? "+" : "−") + amount(Math.abs(head - base)),
        },
      ]}
    />
  );
}
