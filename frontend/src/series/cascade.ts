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
  const choices = facets.map((facet) => {
    const choice = choose(facet, optionsOf(facet, series), urlParams.getAll(facet.name));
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

function choose(facet: Facet, options: Option[], requested: string[]): Choice {
  const values = options.map((option) => option.value);
  const met = values.filter((value) => requested.includes(value));
  const unmatched = requested.filter((value) => !values.includes(value));
  if (facet.multiple) return { facet, options, picked: met, unmatched };
  const fallback = inOrderOfPreference(facet, options).map((option) => option.value);
  return { facet, options, picked: [...met, ...fallback].slice(0, 1), unmatched };
}

function inOrderOfPreference({ prefer }: Facet, options: Option[]): Option[] {
  if (prefer === "most variants") return options.toSorted((a, b) => b.variants - a.variants);
  return prefer === "last" ? options.toReversed() : options;
}
