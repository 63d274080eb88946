import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { seriesQuery } from "../api/series";
import type { Series } from "../api/types";
import { Chips } from "../components/Chips";
import { EmptyState } from "../components/EmptyState";
import { Loaded } from "../components/Loaded";
import { Select } from "../components/Select";
import type { Group } from "../groupBy";
import { useQueryParams } from "../shell/useQueryParams";
import { useProject } from "../shell/useProject";
import { BranchPicker } from "./BranchPicker";
import { paramsAfterPick, cascade, isShown, type Choice } from "./cascade";
import type { Facet } from "./facets";
import { VariantName } from "./VariantName";
import { variantStyles, type StyleOf } from "./variantStyles";

interface Props {
  facets: Facet[];
  offersBranch?: boolean;
  children: (picked: Group<Series>, styleOf: StyleOf) => ReactNode;
}

/** Cascading pickers over the project's series, above a view of what they pick. */
export function SeriesPicker({ facets, offersBranch, children }: Props) {
  const query = useQuery(seriesQuery(useProject()));
  const { urlParams, go } = useQueryParams();
  return (
    <Loaded query={query} what="the series">
      {(all) => {
        const { choices, series } = cascade(all, facets, urlParams);
        const [first, ...others] = series;
        if (!first) return <EmptyState>This project has no measurements yet.</EmptyState>;
        const styleOf = variantStyles(all);
        const pick = (facet: Facet, values: string[]) =>
          go(paramsAfterPick(all, facets, urlParams, facet.name, values));
        return (
          <>
            <Pickers choices={choices.filter(isShown)} styleOf={styleOf} onPick={pick}>
              {offersBranch && <BranchPicker />}
            </Pickers>
            <UnmatchedParams choices={choices} />
            {children([first, ...others], styleOf)}
          </>
        );
      }}
    </Loaded>
  );
}

interface PickersProps {
  choices: Choice[];
  styleOf: StyleOf;
  onPick: (facet: Facet, values: string[]) => void;
  children: ReactNode;
}

function Pickers({ choices, styleOf, onPick, children }: PickersProps) {
  return (
    <div className="controls">
      {choices
        .filter(({ facet }) => !facet.multiple)
        .map(({ facet, options, picked }) => (
          <Select
            key={facet.name}
            label={facet.label}
            options={options}
            value={picked[0] ?? ""}
            onChange={(value) => onPick(facet, [value])}
          />
        ))}
      {children}
      {choices
        .filter(({ facet }) => facet.multiple)
        .map(({ facet, options, picked }) => (
          <Chips
            key={facet.name}
            label={facet.label}
            options={options.map(({ value }) => ({
              value,
              label: <VariantName variant={value} styleOf={styleOf} />,
            }))}
            picked={picked}
            onChange={(values) => onPick(facet, values)}
          />
        ))}
    </div>
  );
}

function UnmatchedParams({ choices }: { choices: Choice[] }) {
  const unmatched = choices.flatMap(({ facet, unmatched }) =>
    unmatched.map((value) => `${facet.name} “${value}”`),
  );
  if (unmatched.length === 0) return null;
  return (
    <p className="notice" role="status">
      The URL asks for {unmatched.join(", ")}, which no series here has. The pickers say what is
      shown instead.
    </p>
  );
}
