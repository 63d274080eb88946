import type { Failure } from "../api/types";
import { groupBy } from "../groupBy";
import { carriesValues, describeMeasurement, describeParams } from "../series/identity";
import { counted } from "./text";

/** What the list of failures and a run's own results both know. */
export type Failed = Pick<
  Failure,
  "benchmark" | "variant" | "metric" | "params" | "ranks" | "nodes" | "status"
> & { message?: string | null };

function subjectOf(failure: Failed): string {
  if (carriesValues(failure)) return describeMeasurement(failure);
  const params = describeParams(failure.params);
  return failure.benchmark + (params && ` (${params})`);
}

/** Names each variant once: "gups at 1, 2 ranks: mpi/rma, shmem/rma". */
export function describeAffected(failures: Failed[]): string {
  const variants = groupBy(failures, (each) => `${subjectOf(each)}\0${each.variant}`).map((own) => {
    const scales = groupBy(
      own.toSorted((a, b) => a.ranks - b.ranks),
      (failure) => failure.nodes,
    ).map((alike) => {
      const [{ ranks, nodes }] = alike;
      const all = [...new Set(alike.map((failure) => failure.ranks))];
      const where = nodes > 1 ? ` on ${nodes} nodes` : "";
      return (all.length > 1 ? `${all.join(", ")} ranks` : counted(ranks, "rank")) + where;
    });
    return { name: own[0].variant, where: `${subjectOf(own[0])} at ${scales.join(" and ")}` };
  });
  return groupBy(variants, ({ where }) => where)
    .map((alike) => `${alike[0].where}: ${alike.map(({ name }) => name).join(", ")}`)
    .join("; ");
}
