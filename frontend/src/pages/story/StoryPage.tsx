import { Link, useNavigate } from "react-router-dom";
import { route } from "../../api/hooks";
import type { Series, Story } from "../../api/types";
import { Figure } from "../../charts/Figure";
import { drawStory } from "../../charts/story/draw";
import { useTheme } from "../../charts/theme";
import { Loaded } from "../../components/Loaded";
import { NeverMeasured } from "../../components/NeverMeasured";
import { Select } from "../../components/Select";
import { Table } from "../../components/Table";
import { compareNaturally } from "../../format/text";
import { groupBy } from "../../groupBy";
import { alertUrl, scalingUrl } from "../../routes";
import { SCALING_FACETS } from "../../series/facets";
import { describeMeasurement } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import { PageTitle } from "../../shell/PageTitle";
import { useCommitNames } from "../../shell/useCommitNames";
import { useQueryParams } from "../../shell/useQueryParams";
import { useScope } from "../../shell/useScope";

const LENGTHS = ["20", "60", "200"];

export function StoryPage() {
  const { urlParams, setAll } = useQueryParams();
  const length = LENGTHS.find((each) => each === urlParams.get("commits")) ?? "60";
  return (
    <>
      <PageTitle>Scaling story</PageTitle>
      <SeriesPicker facets={SCALING_FACETS} offersBranch>
        {(picked) => (
          <>
            <div className="controls">
              <Select
                label="Commits"
                value={length}
                options={LENGTHS.map((value) => ({ value, label: `the newest ${value}` }))}
                onChange={(commits) => setAll({ commits })}
              />
            </div>
            <p className="muted">
              Orange is worse than a row’s first commits, dotted green is better, and a doubling has
              the full colour. Grey is within the noise, and crossed cells were oversubscribed or
              disturbed. A line marks the step of an alert. Click a cell for its curve.
            </p>
            {groupBy(picked, ({ variant }) => variant)
              .map(([like]) => like)
              .sort((a, b) => compareNaturally(a.variant, b.variant))
              .map((like) => (
                <Curve key={like.id} like={like} commits={Number(length)} />
              ))}
          </>
        )}
      </SeriesPicker>
    </>
  );
}

function Curve({ like, commits }: { like: Series; commits: number }) {
  const [scope, theme, names, navigate] = [useScope(), useTheme(), useCommitNames(), useNavigate()];
  const { branch } = scope;
  const params = { path: { id: like.id }, query: { branch, commits } };
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/series/{id}/story", { params })}
      what={`the story of ${like.variant}`}
    >
      {(story) =>
        story.rows.length === 0 ? (
          <NeverMeasured {...scope} />
        ) : (
          <section aria-label={like.variant}>
            <Figure
              title={`${like.variant}: ${describeMeasurement(like)}`}
              context={{ machine: like.machine, config: like.config, ...(branch && { branch }) }}
              drawing={drawStory(story, scope, theme, names)}
              onFollow={navigate}
            />
            <Periods like={like} story={story} />
          </section>
        )
      }
    </Loaded>
  );
}

function Periods({ like, story: { commits, periods } }: { like: Series; story: Story }) {
  const [scope, names] = [useScope(), useCommitNames()];
  const at = (column: number) => commits[column]?.hash;
  return (
    <Table
      label={`Steps and growth of ${like.variant}, newest first`}
      stacks
      rows={periods.toReversed()}
      columns={[
        {
          title: "Commits",
          cell: ({ first, last }) => (
            <Link to={scalingUrl(scope, like, at(last) ?? "", at(first - 1))}>
              {[...new Set([first, last])]
                .map((column) => names.show(at(column) ?? ""))
                .join(" to ")}
            </Link>
          ),
        },
        {
          title: "Step",
          wraps: true,
          cell: ({ began, alert_ids: alerts, changes_growth: isNew }) =>
            began ? (
              <div>
                {isNew ? <strong>{began}</strong> : began}{" "}
                {alerts.map((id) => (
                  <span key={id}>
                    <Link to={alertUrl(scope.project, id)}>Alert {id}</Link>{" "}
                  </span>
                ))}
              </div>
            ) : periods.length > 1 ? (
              "–"
            ) : (
              "None has raised an alert."
            ),
        },
        { title: "Growth over ranks", wraps: true, cell: ({ growth }) => growth },
      ]}
    />
  );
}
