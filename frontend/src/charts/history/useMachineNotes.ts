import { useQueries } from "@tanstack/react-query";
import { notesQuery } from "../../api/machines";
import { formatMoment } from "../../format/text";
import { groupBy } from "../../groupBy";
import type { CommitAnnotation, History } from "./data";

/** Each note goes after the newest commit that its machine had measured by then. */
export function useMachineNotes(
  project: string,
  histories: History[],
  branch?: string,
): CommitAnnotation[] {
  const places = groupBy(histories, ({ series }) => series.machine).map(([{ series }]) => series);
  const queries = places.map(({ machine, config }) =>
    notesQuery(project, { machine, config, branch }),
  );
  return useQueries({ queries })
    .flatMap(({ data }) => data ?? [])
    .flatMap(({ after_position: position, machine, at, text }) =>
      position === null
        ? []
        : {
            kind: "machine note",
            position: position + 0.5,
            label: `⚑ ${places.length > 1 ? `${machine}: ` : ""}${text}`,
            details: [`${machine}, ${formatMoment(at)}`, text],
          },
    );
}
