import type { Alert } from "../../api/types";
import { CommitLink } from "../../components/CommitLink";
import { Table } from "../../components/Table";

/** What the re-run found to differ between the two builds. */
export function ChangedCode({ alert }: { alert: Alert }) {
  const changes = alert.confirmation?.code_changes;
  if (!changes) return null;
  const { symbols, count } = changes;
  return (
    <section className="card">
      <h2>Changed machine code</h2>
      {symbols.length === 0 ? (
        <p>
          {changes.is_same
            ? "None: the code that the series can run is the same in both builds."
            : "None, but a library, a setting or the launcher differs."}
        </p>
      ) : (
        <>
          <p className="muted">
            What the series can run, and differs in more than its address
            {count > symbols.length && `: ${symbols.length} of ${count}`}.
          </p>
          <Table
            label="Changed functions and variables"
            rows={symbols}
            columns={[
              {
                title: "Name",
                wraps: true,
                cell: ({ name, is_data: isData }) => (
                  <>
                    <code>{name}</code>
                    {isData && <span className="muted"> (data)</span>}
                  </>
                ),
              },
              {
                title: "Edited by",
                wraps: true,
                cell: ({ commits }) =>
                  commits.length === 0
                    ? "–"
                    : commits.map((hash) => (
                        <span key={hash}>
                          <CommitLink hash={hash} />{" "}
                        </span>
                      )),
              },
            ]}
          />
        </>
      )}
    </section>
  );
}
