import { describeAffected, type Failed } from "../format/failures";
import { groupBy } from "../groupBy";
import { Log } from "./Log";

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
      <Log>{alike[0].message ?? ""}</Log>
    </div>
  ));
}
