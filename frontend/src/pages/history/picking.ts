import type { History } from "../../charts/history/data";
import { runUrl } from "../../routes";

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

/** The Compare page's query for two points of one machine. The older is the base. */
export function comparisonOf(one: Picked, other: Picked, label: (hash: string) => string) {
  const [base, head] = one.position <= other.position ? [one, other] : [other, one];
  return {
    base: label(base.commit),
    head: label(head.commit),
    machine: head.machine,
    config: head.config,
    ...(base.config !== head.config && { base_config: base.config }),
  };
}
