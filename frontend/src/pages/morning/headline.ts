import type { Machine, Morning } from "../../api/types";
import { counted } from "../../format/text";

type Counts = Record<"worse" | "unconfirmed", { count: number }> & Pick<Morning, "run_count">;

/** One sentence, which never reports calm where nothing was measured. */
export function headlineOf({ worse, unconfirmed, run_count: runs }: Counts, places: Machine[]) {
  const late = new Set(places.filter((place) => place.late).map(({ machine }) => machine));
  const calm = runs > 0 ? `No new regression in ${counted(runs, "run")}` : "No new run";
  return [
    worse.count > 0
      ? counted(worse.count, "new regression or failure", "new regressions or failures")
      : calm,
    unconfirmed.count > 0 &&
      `${counted(unconfirmed.count, "alert waits", "alerts wait")} for a re-run`,
    late.size > 0 &&
      `${late.size === 1 ? [...late].join() : `${late.size} machines`} did not report`,
  ]
    .filter(Boolean)
    .join("; ");
}
