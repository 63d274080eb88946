import type { Failure } from "../api/types";
import { groupBy } from "../groupBy";
import { carriesValues } from "../series/identity";
import { counted } from "./text";

/** What the list of failures and a run's own results both know. */
export type Failed = Pick<Failure, "benchmark" | "variant" | "metric" | "ranks" | "status"> & {
  message?: string | null;
};

/** Names each variant once: "gups at 1, 2 ranks: mpi/rma, shmem/rma". */
export function describeAffected(failures: Failed[]): string {
  const subjectOf = (failure: Failed) =>
    carriesValues(failure) ? `${failure.benchmark} ${failure.metric}` : failure.benchmark;
  const variants = groupBy(failures, (each) => `${subjectOf(each)}\0${each.variant}`).map((own) => {
    const ranks = [...new Set(own.map((failure) => failure.ranks))].sort((a, b) => a - b);
    const scale = ranks.length > 1 ? `${ranks.join(", ")} ranks` : counted(own[0].ranks, "rank");
    return { name: own[0].variant, where: `${subjectOf(own[0])} at ${scale}` };
  });
  return groupBy(variants, ({ where }) => where)
    .map((alike) => `${alike[0].where}: ${alike.map(({ name }) => name).join(", ")}`)
    .join("; ");
}
