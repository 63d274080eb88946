import { describeAffected, type Failed } from "../format/failures";
import { counted } from "../format/text";
import { groupBy, type Group } from "../groupBy";
import { Log } from "./Log";

const LONGEST_LIST = 600;

/** Each log once, since one failed build repeats its message for every variant. */
export function FailureLogs({ failures }: { failures: Failed[] }) {
  return groupBy(failures, ({ status, message }) => `${status} ${message}`).map((alike, index) => (
    <div className="failure" key={index}>
      <Affected failures={alike} />
      <Log>{alike[0].message ?? ""}</Log>
    </div>
  ));
}

function Affected({ failures }: { failures: Group<Failed> }) {
  const [{ status }] = failures;
  const badge = <span className={`badge ${status === "unsupported" ? "" : "bad"}`}>{status}</span>;
  const list = describeAffected(failures);
  if (list.length <= LONGEST_LIST)
    return (
      <p>
        {badge} {list}
      </p>
    );
  return (
    <details>
      <summary>
        {badge} {counted(failures.length, "series", "series")}
      </summary>
      {list}
    </details>
  );
}
