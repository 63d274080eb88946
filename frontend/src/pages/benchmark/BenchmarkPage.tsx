import { inProject, route } from "../../api/hooks";
import type { Series } from "../../api/types";
import { BarChart } from "../../charts/bars/BarChart";
import { SizeChart } from "../../charts/sizes/SizeChart";
import { Loaded } from "../../components/Loaded";
import type { Group } from "../../groupBy";
import { CommitPicker } from "../../series/CommitPicker";
import { HISTORY_FACETS, sameMeasurement } from "../../series/facets";
import { describeMeasurement, describeParams } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useCommitNames } from "../../shell/useCommitNames";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import * as figures from "./figures";

export function BenchmarkPage() {
  return (
    <>
      <PageTitle>Benchmark</PageTitle>
      <SeriesPicker facets={HISTORY_FACETS} offersBranch>
        {(picked, styleOf) => (
          <CommitPicker like={picked[0]}>
            {(commit) => <BenchmarkFigures picked={picked} styleOf={styleOf} commit={commit} />}
          </CommitPicker>
        )}
      </SeriesPicker>
    </>
  );
}

function BenchmarkFigures({
  picked: [like],
  styleOf,
  commit,
}: {
  picked: Group<Series>;
  styleOf: StyleOf;
  commit: string;
}) {
  const { machine, config, benchmark, ranks, nodes } = like;
  const context = {
    machine,
    config,
    benchmark,
    ranks,
    nodes,
    commit: useCommitNames().short(commit),
  };
  const variants = useQueryParams().urlParams.getAll("variant");
  const wanted = inProject(useProject(), {
    commit,
    machine,
    config,
    benchmark,
    ranks,
    nodes,
    limit: 10_000,
  });
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/projects/{name}/breakdowns", wanted)}
      what="the results"
    >
      {({ items }) => {
        const all = items.filter(
          ({ series }) => variants.length === 0 || variants.includes(series.variant),
        );
        const results = figures.inReadingOrder(
          all.filter(({ series }) => sameMeasurement(series, like)),
        );
        if (results.length === 0) {
          return (
            <p className="empty">
              This commit has no value for that. Pick another commit or rank count.
            </p>
          );
        }
        const name = describeMeasurement(like);
        const bars = [
          {
            title: `${name}: ${figures.hasOptimisationSteps(results) ? "optimisations of naturally grained messages" : "by variant"}`,
            hint: figures.hasOptimisationSteps(results)
              ? "Each natural variant adds one optimisation to the one above it."
              : "",
            ...figures.byVariant(results, like, styleOf),
          },
          {
            title: `${name}: eager beside deferred`,
            hint: "Solid: eager completion. Hatched: deferred.",
            ...figures.eagerBesideDeferred(results, like, styleOf),
          },
          { title: `${name}: time by phase`, ...figures.stacked(results, "phases") },
          {
            title: `${name}: exchange time by level`,
            hint: "Level 0 is the finest.",
            ...figures.stacked(results, "levels"),
          },
          { title: `${name}: message sizes`, ...figures.messageSizes(results) },
        ];
        return (
          <div className="gallery">
            {bars.map(
              (chart) =>
                chart.categories.length > 0 && (
                  <BarChart
                    key={chart.title}
                    {...chart}
                    context={{ ...context, params: describeParams(like.params) }}
                  />
                ),
            )}
            {figures.bySize(all).map((chart) => (
              <SizeChart key={chart.title} {...chart} context={context} styleOf={styleOf} />
            ))}
          </div>
        );
      }}
    </Loaded>
  );
}
