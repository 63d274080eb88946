import { describeAffected, type Failed } from "../format/failures";
import { groupBy } from "../groupBy";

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
