import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router-dom";
import { api, bodyOf } from "../../api/client";
import { correctionsQuery } from "../../api/corrections";
import { byId } from "../../api/hooks";
import type { Correction } from "../../api/types";
import { Action } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { Table } from "../../components/Table";
import { formatMoment } from "../../format/text";
import { runUrl } from "../../routes";
import { useMayTriage } from "../../session/useSession";
import { useProject } from "../../shell/useProject";

const SHOWN_AT_FIRST = 10;

export function CorrectionList() {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Section title="Made so far">
      <Loaded query={useQuery(correctionsQuery(useProject()))} what="the corrections">
        {(corrections) =>
          corrections.length === 0 ? (
            <p className="muted">None.</p>
          ) : (
            <>
              <Table
                label="Corrections, newest first"
                stacks
                rows={corrections}
                atMost={showsAll ? undefined : SHOWN_AT_FIRST}
                columns={[
                  { title: "Correction", wraps: true, cell: (row) => <Summary {...row} /> },
                  { title: "Why", wraps: true, cell: (row) => row.reason || "–" },
                  { title: "By", cell: (row) => row.actor },
                  { title: "When", cell: (row) => formatMoment(row.created_at) },
                  { title: "State", cell: (row) => <State key={row.id} {...row} /> },
                ]}
              />
              {!showsAll && corrections.length > SHOWN_AT_FIRST && (
                <p>
                  <button onClick={() => setShowsAll(true)}>Show all {corrections.length}</button>
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

function Summary({ details, summary }: Correction) {
  const [run, ...others] = details.kind === "retraction" ? details.runs : [];
  return run && others.length === 0 ? <Link to={runUrl(run)}>{summary}</Link> : summary;
}

function State({ id, undone_at, undone_by, machine }: Correction) {
  const mayUndo = useMayTriage(useProject())(machine);
  if (undone_at) return `undone by ${undone_by}, ${formatMoment(undone_at)}`;
  return (
    <>
      in force{" "}
      {mayUndo && (
        <Action write={() => bodyOf(api.DELETE("/api/v1/corrections/{id}", byId(id)))}>Undo</Action>
      )}
    </>
  );
}
