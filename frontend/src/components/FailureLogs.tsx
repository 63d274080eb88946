import type { Failure } from "../api/types";
import { counted } from "../format/text";
import { groupBy } from "../groupBy";
import { carriesValues } from "../series/identity";

type Failed = Pick<Failure, "benchmark" | "variant" | "metric" | "ranks" | "status"> & {
  message?: string | null;
};

/** Each log once, since one failed build repeats its message for every variant. */
export function FailureLogs({ failures }: { failures: Failed[] }) {
  return groupBy(failures, ({ status, message }) => `${status} ${message}`).map((alike, index) => (
    <div className="failure" key={index}>
      <p>
        <span className={`badge ${alike[0].status === "unsupported" ? "" : "bad"}`}>
          {alike[0].status}
        </span>{" "}
        {describeAffected(alike)}
      </p>
      <pre className="log" tabIndex={0} ref={scrollToEnd}>
        {alike[0].message}
      </pre>
    </div>
  ));
}

function scrollToEnd(log: HTMLElement | null) {
  log?.scrollTo({ top: log.scrollHeight });
}

function describeAffected(failures: Failed[]): string {
  const nameOf = (failure: Failed) =>
    [failure.benchmark, failure.variant, carriesValues(failure) ? failure.metric : []]
      .flat()
      .join(" ");
  const launches = groupBy(failures, nameOf).map((same) => {
    const ranks = [...new Set(same.map((failure) => failure.ranks))].sort((a, b) => a - b);
    const scale = ranks.length > 1 ? `${ranks.join(", ")} ranks` : counted(same[0].ranks, "rank");
    return { name: nameOf(same[0]), scale };
  });
  return groupBy(launches, (launch) => launch.scale)
    .map((same) => `${same.map((launch) => launch.name).join(", ")} at ${same[0].scale}`)
    .join("; ");
}
