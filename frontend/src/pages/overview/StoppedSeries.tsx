import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { allPages, api } from "../../api/client";
import { CommitName } from "../../components/CommitName";
import { Table } from "../../components/Table";
import { counted } from "../../format/text";
import { groupBy } from "../../groupBy";
import { correctionsUrl, historyUrl } from "../../routes";
import { describeMeasurement, describePlace, describeScale } from "../../series/identity";

const GROUPS_SHOWN = 10;

/** Lists series that are no longer reported, in which a regression would go unseen. */
export function StoppedSeries({ project }: { project: string }) {
  const { data: stopped = [] } = useQuery({
    queryKey: ["stopped series", project],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/stopped-series", {
          params: { path: { name: project }, query },
          signal,
        }),
      ),
  });
  if (stopped.length === 0) return null;
  const groups = groupBy(stopped, ({ machine, config, benchmark, last_commit }) =>
    JSON.stringify([machine, config, benchmark, last_commit]),
  );
  const hidden = groups.slice(GROUPS_SHOWN).flat().length;
  return (
    <section>
      <h2>No longer reported</h2>
      <p className="muted">
        Their machines have measured later commits without these series. Mute a series that was
        retired, and <Link to={correctionsUrl(project)}>join one that was renamed</Link>.
      </p>
      <Table
        label="Series no longer reported"
        rows={groups}
        atMost={GROUPS_SHOWN}
        columns={[
          {
            title: "Series",
            wraps: true,
            cell: ([first, ...others]) => (
              <>
                <Link to={historyUrl({ project }, first)}>
                  {describeMeasurement(first)}
                  {first.variant !== "default" && `, ${first.variant}`}, {describeScale(first)}
                </Link>
                {others.length > 0 && ` and ${counted(others.length, "other")}`}
              </>
            ),
          },
          { title: "On", cell: ([first]) => describePlace(first) },
          { title: "Last at", cell: ([first]) => <CommitName hash={first.last_commit} /> },
          { title: "Commits since", numeric: true, cell: ([first]) => first.missed_commits },
        ]}
      />
      {hidden > 0 && <p className="muted">And {counted(hidden, "more series", "more series")}.</p>}
    </section>
  );
}
