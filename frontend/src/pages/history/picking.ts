import type { History } from "../../charts/history/data";
import type { CommitNames } from "../../format/commitNames";
import { pageUrl, runUrl, type Scope } from "../../routes";

export type Picked = NonNullable<ReturnType<typeof pointOfRun>>;

/** The point that has a run with this URL, with the machine and config that it was measured on. */
export function pointOfRun(histories: History[], url: string) {
  for (const { series, points } of histories) {
    const point = points.find(({ run_ids: runs }) => runs.some((run) => runUrl(run) === url));
    if (point)
      return {
        ...point,
        machine: series.machine,
        config: series.config,
        run: point.run_ids.at(-1),
      };
  }
}

/** The Compare page for two points of one machine. The older is the base. */
export function comparisonUrl(scope: Scope, one: Picked, other: Picked, names: CommitNames) {
  const [base, head] = one.position <= other.position ? [one, other] : [other, one];
  return pageUrl({ ...scope, machine: head.machine, config: head.config }, "compare", {
    base: names.label(base.commit),
    head: names.label(head.commit),
    base_config: base.config === head.config ? undefined : base.config,
  });
}
