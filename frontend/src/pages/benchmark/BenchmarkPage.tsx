import { inProject, route } from "../../api/hooks";
import type { Series } from "../../api/types";
import { BarChart } from "../../charts/bars/BarChart";
import { countsOf } from "../../charts/scaling/data";
import { ScalingChart } from "../../charts/scaling/ScalingChart";
import { useCurves } from "../../charts/scaling/useCurves";
import { SizeChart } from "../../charts/sizes/SizeChart";
import { Loaded } from "../../components/Loaded";
import { isBytes } from "../../format/units";
import { groupBy, type Group } from "../../groupBy";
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
          <CommitPicker picked={picked}>
            {(commit) => <BenchmarkFigures picked={picked} styleOf={styleOf} commit={commit} />}
          </CommitPicker>
        )}
      </SeriesPicker>
    </>
  );
}

const sizeOf = ({ params: { bytes } }: Series) => (bytes === undefined ? {} : { bytes });

/** Nothing for what has one value at every rank count, as a program's size does. */
function ByRankCount({
  variants,
  ...view
}: {
  like: Series;
  commit: string;
  styleOf: StyleOf;
  variants: string[];
}) {
  return (
    <Loaded query={useCurves(view.like, view.commit)} what="the scaling curves">
      {(all) => {
        const curves = all.filter(
          ({ variant }) => variants.length === 0 || variants.includes(variant),
        );
        const varies = curves.some(
          ({ after }) => new Set(after.map(({ value }) => value)).size > 1,
        );
        return (
          varies &&
          countsOf(curves, "ranks").length > 1 && (
            <ScalingChart {...view} curves={curves} scale="ranks" />
          )
        );
      }}
    </Loaded>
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
                    hint={`${"hint" in chart ? chart.hint : ""} ${figures.keyToMarks(chart)}`}
                    context={{ ...context, params: describeParams(like.params) }}
                  />
                ),
            )}
            {figures.addedByUpcxx(all, items, like, styleOf).map(({ variant, ...chart }) => (
              <BarChart
                key={variant}
                title={`What ${variant} adds to GASNet`}
                hint={`Differences of medians, so small ones are noise. Below 0, UPC++ takes a shorter path than GASNet’s own call. ${figures.keyToMarks(chart)}`}
                {...chart}
                context={{ ...context, params: describeParams(sizeOf(like)) }}
              />
            ))}
            {groupBy(
              all.filter(({ series }) => isBytes(series.unit)),
              ({ series }) => describeMeasurement(series),
            ).map(([{ series }]) => (
              <ByRankCount key={series.id} like={series} {...{ commit, styleOf, variants }} />
            ))}
            {figures.bySize(all).map((chart) => (
              <SizeChart key={chart.title} {...chart} context={context} styleOf={styleOf} />
            ))}
          </div>
        );
      }}
    </Loaded>
  );
}
