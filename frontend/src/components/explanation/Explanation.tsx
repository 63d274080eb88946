import { lazy, Suspense, useState } from "react";
import type { Job, JobExplanation, Profile } from "../../api/types";
import type { Side } from "../../charts/flame/data";
import { formatValue } from "../../format/units";
import { describeParams } from "../../series/identity";
import { Choice } from "../Form";
import { ChangedFiles } from "./ChangedFiles";
import { FunctionTable } from "./FunctionTable";

const FlameGraph = lazy(() => import("../../charts/flame/FlameGraph"));

const SIDES = [
  ["head", "after the change"],
  ["base", "before the change"],
] as const;

/** What an explain job found. */
export function Explanation({ job }: { job: Job }) {
  const explanation = job.result?.explanation;
  if (!explanation) return null;
  const { series, profile } = explanation;
  const settings = [describeParams(series.params), `ranks=${series.ranks}`].filter(Boolean);
  return (
    <>
      <p>
        For {series.benchmark} {series.variant} {series.metric} ({settings.join(", ")}).{" "}
        {describeCount(explanation)}
      </p>
      {profile ? (
        <ProfileViews profile={profile} />
      ) : (
        <p className="notice">There is no profile: {explanation.why_no_profile}.</p>
      )}
      <ChangedFiles files={explanation.changed_files} count={explanation.changed_file_count} />
    </>
  );
}

function describeCount({ instructions: count }: JobExplanation): string {
  if (!count || count.verdict === "unclear") return "";
  const [base, head] = [count.base, count.head].map((each) => formatValue(each ?? 0, count.unit));
  return count.verdict === "unchanged"
    ? `It takes ${head}, as before: the cause is layout or waiting, and not the work.`
    : `One operation went from ${base} to ${head}, which is ${count.change}.`;
}

function ProfileViews({ profile }: { profile: Profile }) {
  const [side, setSide] = useState<Side>("head");
  return (
    <>
      <FunctionTable profile={profile} />
      <p className="muted">
        {profile.unit === "s" ? "CPU time, sampled by perf," : "Instructions, counted by Valgrind,"}{" "}
        for one operation on rank 0. A function’s cost includes its calls into libraries other than
        the runtime.
      </p>
      <div className="controls">
        <Choice
          label="Flame graph widths"
          options={SIDES}
          value={side}
          onChange={(event) => setSide(event.target.value as Side)}
        />
        <p className="muted">
          Callers are above what they call. Orange costs more than before, and blue less. Click to
          zoom.
        </p>
      </div>
      <Suspense fallback={<p className="loading">Loading the flame graph…</p>}>
        <FlameGraph profile={profile} side={side} />
      </Suspense>
    </>
  );
}
