import type { Alert } from "../../api/types";
import { Table } from "../../components/Table";
import { useCommitNames } from "../../shell/useCommitNames";

const describe = (value?: string | null) => (value === "" ? "–" : (value ?? "not recorded"));

export function BuildChanges({ alert }: { alert: Alert }) {
  const names = useCommitNames();
  const rows = [
    ...Object.entries(alert.runtime_changes),
    ...Object.entries(alert.dependency_changes).map(
      ([name, versions]) => [`${name} (dependency)`, versions] as const,
    ),
  ];
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>What differs between the builds</h2>
      <Table
        label="Build changes"
        rows={rows}
        columns={[
          { title: "Fact", cell: ([name]) => name },
          {
            title: `Before, ${names.show(alert.good_commit)}`,
            wraps: true,
            cell: ([, [before]]) => describe(before),
          },
          {
            title: `After, ${names.show(alert.bad_commit)}`,
            wraps: true,
            cell: ([, [, after]]) => describe(after),
          },
        ]}
      />
      <p className="muted">Of a long text, only the words that differ are shown.</p>
    </section>
  );
}
