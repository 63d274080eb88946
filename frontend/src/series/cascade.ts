import type { Series } from "../api/types";
import { compareNaturally } from "../format/text";
import { groupBy } from "../groupBy";
import type { Facet } from "./facets";

export interface Option {
  value: string;
  label: string;
  variants: number;
}

export interface Choice {
  facet: Facet;
  options: Option[];
  picked: string[];
  /** Values in the URL that no series has. */
  unmatched: string[];
}

export interface Selection {
  choices: Choice[];
  series: Series[];
}

/** Filters by each facet in turn. Each offers only values that still match a series. */
export function cascade(all: Series[], facets: Facet[], urlParams: URLSearchParams): Selection {
  let series = all;
  const choices = facets.map((facet, index) => {
    const promising = () => meeting(series, facets.slice(index + 1), urlParams);
    const choice = choose(facet, series, urlParams.getAll(facet.name), promising);
    if (choice.picked.length > 0) {
      series = series.filter((each) => choice.picked.includes(facet.valueOf(each)));
    }
    return choice;
  });
  return { choices, series };
}

export const isShown = ({ facet, options }: Choice) => !facet.tieBreaker || options.length > 1;

/** The query parameters after a pick. Defaults are included, since uploads could change them. */
export function paramsAfterPick(
  all: Series[],
  facets: Facet[],
  urlParams: URLSearchParams,
  name: string,
  values: string[],
): URLSearchParams {
  const next = new URLSearchParams(urlParams);
  const replace = (key: string, replacements: string[]) => {
    next.delete(key);
    for (const value of replacements) next.append(key, value);
  };
  replace(name, values);
  for (const choice of cascade(all, facets, next).choices) {
    replace(choice.facet.name, isShown(choice) ? choice.picked : []);
  }
  return next;
}

function optionsOf(facet: Facet, series: Series[]): Option[] {
  const describe = facet.describe ?? facet.valueOf;
  return groupBy(series, facet.valueOf)
    .map((alike) => ({
      value: facet.valueOf(alike[0]),
      label: describe(alike[0]) || "none",
      variants: new Set(alike.map((each) => each.variant)).size,
    }))
    .sort((a, b) => compareNaturally(a.label, b.label));
}

/** The series that have what the URL asks of these facets, or all if none has. */
function meeting(series: Series[], facets: Facet[], urlParams: URLSearchParams): Series[] {
  const met = facets
    .filter((facet) => urlParams.has(facet.name))
    .reduce((kept, facet) => {
      const requested = urlParams.getAll(facet.name);
      return kept.filter((each) => requested.includes(facet.valueOf(each)));
    }, series);
  return met.length > 0 ? met : series;
}

/** A default comes from the `promising` series, so that the later facets can be honoured. */
function choose(
  facet: Facet,
  series: Series[],
  requested: string[],
  promising: () => Series[],
): Choice {
  const options = optionsOf(facet, series);
  const values = options.map((option) => option.value);
  const met = values.filter((value) => requested.includes(value));
  const unmatched = requested.filter((value) => !values.includes(value));
  if (facet.multiple) return { facet, options, picked: met, unmatched };
  const value = met[0] ?? inOrderOfPreference(facet, optionsOf(facet, promising()))[0]?.value;
  return { facet, options, picked: value === undefined ? [] : [value], unmatched };
}

function inOrderOfPreference({ prefer }: Facet, options: Option[]): Option[] {
  if (prefer === "most variants") return options.toSorted((a, b) => b.variants - a.variants);
  return prefer === "last" ? options.toReversed() : options;
}
