import type { Change } from "../../api/types";
import { Table } from "../../components/Table";
import { formatJson } from "../../format/text";
import { groupBy } from "../../groupBy";

const describe = (value: unknown) => (value === null ? "not recorded" : formatJson(value));

export function EnvironmentChanges({ changes }: { changes: Change[] }) {
  const all = changes.flatMap((change) => Object.entries(change.environment_changes));
  const distinct = groupBy(all, (entry) => JSON.stringify(entry)).map(([first]) => first);
  return (
    <section>
      <h2>Environment</h2>
      {distinct.length === 0 ? (
        <p className="muted">Nothing in the recorded environment changed at this change point.</p>
      ) : (
        <Table
          label="Environment changes"
          rows={distinct}
          columns={[
            { title: "Fact", cell: ([name]) => name },
            { title: "Before", cell: ([, [before]]) => describe(before) },
            { title: "After", cell: ([, [, after]]) => describe(after) },
          ]}
        />
      )}
    </section>
  );
}
