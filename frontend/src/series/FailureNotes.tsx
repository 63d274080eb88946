import { Link } from "react-router-dom";
import { inProject, route } from "../api/hooks";
import type { Failure, Series } from "../api/types";
import { CommitName } from "../components/CommitName";
import { describeAffected } from "../format/failures";
import { clipped } from "../format/text";
import { groupBy, type Group } from "../groupBy";
import { runUrl } from "../routes";
import { useQueryParams } from "../shell/useQueryParams";
import { useScope } from "../shell/useScope";
import { carriesValues, paramsKey } from "./identity";

const OUTCOMES: Record<string, string> = {
  failed: "Failed",
  wrong: "Wrong answer",
  timeout: "Timed out",
};

interface Props {
  picked: Group<Series>;
  commit: string;
  /** No later commit has a value. */
  isNewest: boolean;
}

/** A failure leaves only a gap in a figure, or makes it show an old commit. This says so. */
export function FailureNotes({ picked: [like], commit, isNewest }: Props) {
  const own = useFailures(like, { commit }, true);
  const later = useFailures(like, { after: commit }, isNewest);
  return (
    <>
      {later[0] && (
        <div className="notice bad" role="status">
          This is the last commit with a value. Later ones have none, such as{" "}
          <CommitName hash={later[0].commit} />.
          <Outcomes failures={later.filter((failure) => failure.commit === later[0]?.commit)} />
        </div>
      )}
      {own.length > 0 && (
        <div className="notice" role="status">
          Some launches of this commit gave no value.
          <Outcomes failures={own} />
        </div>
      )}
    </>
  );
}

function useFailures(like: Series, when: { commit?: string; after?: string }, enabled: boolean) {
  const [{ project, branch }, variants] = [
    useScope(),
    useQueryParams().urlParams.getAll("variant"),
  ];
  const { machine, config, benchmark } = like;
  const wanted = inProject(project, { machine, config, benchmark, branch, ...when, limit: 200 });
  const query = route.useQuery("get", "/api/v1/projects/{name}/failures", wanted, { enabled });
  const isOfTheMeasurement = (failure: Failure) =>
    !carriesValues(failure) ||
    (failure.metric === like.metric && paramsKey(failure.params) === paramsKey(like.params));
  return ((enabled && query.data?.items) || [])
    .filter(isOfTheMeasurement)
    .filter(({ variant }) => variants.length === 0 || variants.includes(variant));
}

function Outcomes({ failures }: { failures: Failure[] }) {
  return groupBy(failures, ({ status }) => status).map((alike) => (
    <div key={alike[0].status}>
      <Link to={runUrl(alike[0].run_id)}>{OUTCOMES[alike[0].status]}</Link>:{" "}
      {clipped(describeAffected(alike), 300)}
    </div>
  ));
}
