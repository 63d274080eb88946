/** Shapes one commit's results into the figures of the benchmarks' papers. */
import type { Breakdown, Series } from "../../api/types";
import type { Bars } from "../../charts/bars/draw";
import type { SizeCurve } from "../../charts/sizes/SizeChart";
import { compareNaturally } from "../../format/text";
import { formatBytes } from "../../format/units";
import { groupBy } from "../../groupBy";
import { sameMeasurement } from "../../series/facets";
import { describeMeasurement } from "../../series/identity";
import { colourOfPart, type StyleOf } from "../../series/variantStyles";
import { marksOf } from "../../charts/drawing";

// Each of these variants adds one optimisation to the one before.
const OPTIMISATION_STEPS = [
  "natural",
  "natural-shm",
  "natural-local",
  "natural-vis",
  "natural-sync",
];
const MODE = /(?<=[/-])(eager|defer)$/;

const variantOf = (result: Breakdown) => result.series.variant;
/** A bar's name, with the marks that a table of values has too. */
const marked = (name: string, ...results: Breakdown[]) => name + marksOf(...results);
const labelOf = (result: Breakdown) => marked(variantOf(result), result);

export const keyToMarks = ({ categories }: Bars) =>
  [
    categories.some((name) => /\*†?$/.test(name)) && "A star marks an oversubscribed value.",
    categories.some((name) => name.endsWith("†")) &&
      "A dagger marks one whose launches were all disturbed.",
  ]
    .filter(Boolean)
    .join(" ");

const optimisationStepOf = (result: Breakdown) =>
  OPTIMISATION_STEPS.indexOf(variantOf(result).split("/")[1] ?? "");

export const hasOptimisationSteps = (results: Breakdown[]) =>
  results.some((result) => optimisationStepOf(result) > 0);

export const inReadingOrder = (results: Breakdown[]) =>
  results.toSorted(
    (a, b) =>
      optimisationStepOf(a) - optimisationStepOf(b) || compareNaturally(variantOf(a), variantOf(b)),
  );

// What the suite calls a size, and what the columns of imported tables do.
const SIZE = /^((message|msg|problem)[ _])?(size|bytes|length)$/i;
const sizeKeyOf = ({ series: { params } }: Breakdown) =>
  ["bytes", ...Object.keys(params)].find((key) => SIZE.test(key) && Number(params[key]) > 0) ?? "";

/** A figure for each measurement that was taken at several sizes. */
export function bySize(
  results: Breakdown[],
): { title: string; like: Series; param: string; curves: SizeCurve[] }[] {
  const titleOf = (result: Breakdown) => {
    const { series } = result;
    const params = Object.entries(series.params).filter(([key]) => key !== sizeKeyOf(result));
    return `${describeMeasurement({ ...series, params: Object.fromEntries(params) })}, by size`;
  };
  const sizeOf = (result: Breakdown) => Number(result.series.params[sizeKeyOf(result)]);
  return groupBy(
    inReadingOrder(results).filter((result) => sizeOf(result) > 0),
    titleOf,
  )
    .filter((alike) => new Set(alike.map(sizeOf)).size > 1)
    .map((alike) => ({
      title: titleOf(alike[0]),
      like: alike[0].series,
      param: sizeKeyOf(alike[0]),
      curves: groupBy(alike, variantOf).map((own) => ({
        variant: variantOf(own[0]),
        points: own.map((result) => ({ ...result, size: sizeOf(result) })),
      })),
    }))
    .sort((a, b) => compareNaturally(a.title, b.title));
}

export function byVariant(
  results: Breakdown[],
  { unit, better, metric }: Series,
  styleOf: StyleOf,
): Bars {
  const colour = results.map((result) => styleOf(variantOf(result)).colour);
  return {
    categories: results.map(labelOf),
    headings: ["variant", "metric"],
    unit,
    better,
    sets: [{ name: metric, colour, values: results.map((result) => result.value) }],
  };
}

export function eagerBesideDeferred(
  results: Breakdown[],
  { unit, better }: Series,
  styleOf: StyleOf,
): Bars {
  const pairs = groupBy(
    results.filter((result) => MODE.test(variantOf(result))),
    (result) => variantOf(result).replace(MODE, ""),
  ).filter((pair) => pair.length === 2);
  const sets = ["eager", "defer"].map((name) => {
    const own = pairs.map(
      (pair) => pair.find((result) => variantOf(result).endsWith(name)) ?? pair[0],
    );
    const colour = own.map((result) => styleOf(variantOf(result)).colour);
    return { name, colour, values: own.map((result) => result.value), hatched: name === "defer" };
  });
  return {
    categories: pairs.map((pair) => marked(variantOf(pair[0]).replace(MODE, "…"), ...pair)),
    headings: ["variant", "completion"],
    sets,
    unit,
    better,
  };
}

/** For each UPC++ variant, the operations of the same size and unit as `like`. */
export function addedByUpcxx(
  shown: Breakdown[],
  all: Breakdown[],
  like: Series,
  styleOf: StyleOf,
): (Bars & { variant: string })[] {
  // Layers add their times and their memory, but not their rates.
  const unit = like.better === "lower" ? like.unit : "s";
  const pairs = inReadingOrder(shown).flatMap((result) => {
    const { series, gasnet_variant } = result;
    const under = all.find(
      (other) => variantOf(other) === gasnet_variant && sameMeasurement(other.series, series),
    );
    const isAlike =
      series.unit === unit && [undefined, like.params.bytes].includes(series.params.bytes);
    return under && isAlike ? [{ result, under, name: describeMeasurement(series) }] : [];
  });
  return groupBy(pairs, ({ result }) => variantOf(result)).map((own) => {
    const [variant, gasnet] = [variantOf(own[0].result), variantOf(own[0].under)];
    const sorted = own.toSorted((a, b) => compareNaturally(a.name, b.name));
    return {
      variant,
      categories: sorted.map(({ result, under }) =>
        marked(operationOf(result.series), result, under),
      ),
      headings: ["operation", "layer"],
      unit,
      sets: [
        {
          name: "GASNet alone",
          colour: styleOf(gasnet).colour,
          values: sorted.map(({ under }) => under.value),
        },
        {
          name: "added by UPC++",
          colour: styleOf(variant).colour,
          values: sorted.map(({ result, under }) => result.value - under.value),
        },
      ],
    };
  });
}

/** Short enough for a phone. The chart's heading has the size. */
function operationOf({ metric, params }: Series): string {
  const details = Object.entries(params).filter(([key]) => key !== "bytes");
  const name = metric.replace(/_latency$/, "");
  return details.length > 0
    ? `${name}: ${details.map(([, value]) => String(value)).join(", ")}`
    : name;
}

export function stacked(results: Breakdown[], kind: "phases" | "levels"): Bars {
  const own = results.filter((result) => Object.keys(result[kind]).length > 0);
  const parts = [...new Set(own.flatMap((result) => Object.keys(result[kind])))];
  const sets = parts.map((part, index) => ({
    name: kind === "levels" ? `level ${part}` : part,
    colour: colourOfPart(index, parts.length),
    values: own.map((result) => result[kind][part]),
  }));
  const headings: Bars["headings"] = ["variant", kind === "levels" ? "level" : "phase"];
  return {
    categories: own.map(labelOf),
    headings,
    sets,
    unit: "s",
    better: "lower",
    stacked: true,
  };
}

/** A stacked histogram for each variant, whose bin limits are powers of four. */
export function messageSizes(results: Breakdown[]): Bars {
  const binOf = (bytes: string) => 4 ** Math.ceil(Math.log2(Math.max(Number(bytes), 1)) / 2);
  const own = results.filter((result) => Object.keys(result.message_sizes).length > 0);
  const bins = [
    ...new Set(own.flatMap((result) => Object.keys(result.message_sizes).map(binOf))),
  ].sort((a, b) => a - b);
  function shareOf(result: Breakdown, bin: number) {
    const counts = Object.entries(result.message_sizes);
    const total = (those: typeof counts) => those.reduce((sum, [, count]) => sum + count, 0);
    return (100 * total(counts.filter(([bytes]) => binOf(bytes) === bin))) / total(counts);
  }
  return {
    categories: own.map(labelOf),
    headings: ["variant", "size"],
    sets: bins.map((bin, index) => ({
      name: `up to ${formatBytes(bin)}`,
      colour: colourOfPart(index, bins.length),
      values: own.map((result) => shareOf(result, bin) || undefined),
    })),
    unit: "% of messages",
    stacked: true,
  };
}
