import { useQuery } from "@tanstack/react-query";
import { seriesQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { countsOf, describeCount, scalingOf } from "../../charts/scaling/data";
import { ScalingChart } from "../../charts/scaling/ScalingChart";
import { useCurves } from "../../charts/scaling/useCurves";
import { Chips } from "../../components/Chips";
import { Loaded } from "../../components/Loaded";
import { Select } from "../../components/Select";
import { isBytes } from "../../format/units";
import { groupBy, type Group } from "../../groupBy";
import { paramsAfterPick } from "../../series/cascade";
import { CommitPicker } from "../../series/CommitPicker";
import { sameMeasurement, SCALING_FACETS } from "../../series/facets";
import { describePlace, paramsKey } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { ScalingTable } from "./ScalingTable";
import {
  baselineIn,
  counterpartOf,
  referenceIn,
  scalingIn,
  shownAs,
  withoutLonePoints,
} from "./view";

export function ScalingPage() {
  return (
    <>
      <PageTitle>Scaling</PageTitle>
      <SeriesPicker facets={SCALING_FACETS} offersBranch>
        {(picked, styleOf) => (
          <CommitPicker picked={picked} offersBase>
            {(commit, base) => <Curves {...{ picked, styleOf, commit, base }} />}
          </CommitPicker>
        )}
      </SeriesPicker>
    </>
  );
}

interface Props {
  picked: Group<Series>;
  styleOf: StyleOf;
  commit: string;
  base?: string;
}

function Curves({ picked, ...rest }: Props) {
  const [like] = picked;
  const { urlParams, set, setAll } = useQueryParams();
  const all = useQuery(seriesQuery(useProject())).data ?? [];
  const alike = all.filter(
    (series) =>
      series.benchmark === like.benchmark &&
      sameMeasurement({ ...series, machine: like.machine, config: like.config }, like),
  );
  const places = groupBy(alike, describePlace)
    .map(([first]) => first)
    .filter((other) => !sameMeasurement(other, like));
  const also = places.filter((place) => urlParams.getAll("also").includes(describePlace(place)));
  const variants = new Set(picked.map((series) => series.variant));
  const hasNodes = alike.some((series) => series.nodes > 1);
  const scale = hasNodes && urlParams.get("by") === "nodes" ? "nodes" : "ranks";
  // Memory and size have no ideal speed-up.
  const isSpeed = !isBytes(like.unit);
  const show = isSpeed ? (urlParams.get("show") ?? "") : "";
  return (
    <Loaded query={useCurves(like, rest.commit, rest.base, also, scale)} what="the scaling curves">
      {(measured) => {
        const references = withoutLonePoints({ like, curves: measured, scale, ...rest }).curves;
        const reference = referenceIn(urlParams, references);
        const curves = measured.filter((curve) => variants.has(curve.variant));
        const values = withoutLonePoints({ like, curves, scale, ...rest });
        const view = isSpeed ? shownAs(values, references, urlParams) : values;
        return (
          <>
            <div className="controls">
              {isSpeed && (
                <Select
                  label="Show"
                  value={reference ? `over ${reference.name}` : show}
                  onChange={(value) => setAll({ show: value })}
                  options={[
                    { value: "", label: "the values" },
                    { value: "ideal", label: "log axes, with the ideal" },
                    { value: "efficiency", label: "efficiency" },
                    ...references.map(({ name }) => ({
                      value: `over ${name}`,
                      label: `speed over ${name}`,
                    })),
                  ]}
                />
              )}
              {hasNodes && (
                <Select
                  label="By"
                  value={scale}
                  onChange={(value) => setAll({ by: value, baseline: undefined })}
                  options={(["ranks", "nodes"] as const).map((value) => ({ value, label: value }))}
                />
              )}
              {isSpeed && <ScalingKind like={like} all={all} />}
              {show === "efficiency" && (
                <Select
                  label="Baseline"
                  value={String(baselineIn(urlParams, values))}
                  onChange={(value) => setAll({ baseline: value })}
                  options={countsOf(values.curves, scale).map((count) => ({
                    value: String(count),
                    label: describeCount(count, scale),
                  }))}
                />
              )}
              {places.length > 0 && (
                <Chips
                  label="Beside"
                  whenNone="Nothing"
                  options={places.map(describePlace).map((value) => ({ value, label: value }))}
                  picked={also.map(describePlace)}
                  onChange={(chosen) => set("also", chosen)}
                />
              )}
            </div>
            {also
              .filter((_, index) => !measured.some(({ place }) => place === index + 1))
              .map(describePlace)
              .map((place) => (
                <p key={place} className="notice">
                  {place} has no value at this commit.
                </p>
              ))}
            <ScalingChart {...view} />
            <ScalingTable {...view} />
          </>
        );
      }}
    </Loaded>
  );
}

const KINDS = [
  { value: "strong", label: "strong: the problem is fixed" },
  { value: "weak", label: "weak: it grows with the ranks" },
];

/** Picks the series of the other kind. Where the params name no kind, it picks the formula. */
function ScalingKind({ like, all }: { like: Series; all: Series[] }) {
  const { urlParams, go, setAll } = useQueryParams();
  const value = scalingIn(urlParams, like);
  if (!scalingOf(like)) {
    return (
      <Select
        label="Assumed scaling"
        value={value}
        options={KINDS}
        onChange={(scaling) => setAll({ scaling })}
      />
    );
  }
  const other = counterpartOf(like, all);
  return (
    <Select
      label="Scaling"
      value={value}
      options={KINDS.filter((kind) => other || kind.value === value)}
      onChange={() => {
        const shown = new URLSearchParams(urlParams);
        for (const field of ["machine", "config", "benchmark", "metric"] as const)
          shown.set(field, like[field]);
        go(
          paramsAfterPick(all, SCALING_FACETS, shown, "params", [
            paramsKey((other ?? like).params),
          ]),
        );
      }}
    />
  );
}
