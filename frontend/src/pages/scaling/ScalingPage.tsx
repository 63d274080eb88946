import { useQuery } from "@tanstack/react-query";
import { seriesQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { efficiencyOf, scalingOf, speedOver, type Curve } from "../../charts/scaling/data";
import type { ScalingView } from "../../charts/scaling/draw";
import { ScalingChart } from "../../charts/scaling/ScalingChart";
import { useCurves } from "../../charts/scaling/useCurves";
import { Chips } from "../../components/Chips";
import { Loaded } from "../../components/Loaded";
import { Select } from "../../components/Select";
import { groupBy, type Group } from "../../groupBy";
import { CommitPicker } from "../../series/CommitPicker";
import { sameMeasurement, SCALING_FACETS } from "../../series/facets";
import { describePlace } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { ScalingTable } from "./ScalingTable";

export function ScalingPage() {
  return (
    <>
      <PageTitle>Scaling</PageTitle>
      <SeriesPicker facets={SCALING_FACETS}>
        {(picked, styleOf) => (
          <CommitPicker like={picked[0]} offersBase>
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
  const { urlParams, set } = useQueryParams();
  const alike = (useQuery(seriesQuery(useProject())).data ?? []).filter((series) =>
    sameMeasurement({ ...series, machine: like.machine, config: like.config }, like),
  );
  const places = groupBy(alike, describePlace)
    .map(([first]) => first)
    .filter((other) => !sameMeasurement(other, like));
  const also = places.filter((place) => urlParams.getAll("also").includes(describePlace(place)));
  const variants = new Set(picked.map((series) => series.variant));
  return (
    <Loaded query={useCurves(like, rest.commit, rest.base, also)} what="the scaling curves">
      {(all) => {
        const view = viewOf(
          { like, curves: all.filter((curve) => variants.has(curve.variant)), ...rest },
          all,
          urlParams,
        );
        const choose = (name: string) => (value: string) => set(name, value ? [value] : []);
        return (
          <>
            <div className="controls">
              <Select
                label="Show"
                value={urlParams.get("show") ?? ""}
                onChange={choose("show")}
                options={[
                  { value: "", label: "the values" },
                  { value: "ideal", label: "log axes, with the ideal" },
                  { value: "efficiency", label: "efficiency" },
                  ...all.map(({ name }) => ({
                    value: `over ${name}`,
                    label: `speed over ${name}`,
                  })),
                ]}
              />
              <Select
                label="Scaling"
                value={scalingIn(urlParams, like)}
                onChange={choose("scaling")}
                options={[
                  { value: "strong", label: "strong: the problem is fixed" },
                  { value: "weak", label: "weak: it grows with the ranks" },
                ]}
              />
              {places.length > 0 && (
                <Chips
                  label="Beside"
                  whenNone="Nothing"
                  options={places.map(describePlace).map((value) => ({ value, label: value }))}
                  picked={also.map(describePlace)}
                  onChange={(values) => set("also", values)}
                />
              )}
            </div>
            <ScalingChart {...view} />
            <ScalingTable {...view} />
          </>
        );
      }}
    </Loaded>
  );
}

function scalingIn(urlParams: URLSearchParams, like: Series) {
  const requested = urlParams.get("scaling");
  return requested === "strong" || requested === "weak" ? requested : scalingOf(like);
}

function viewOf(view: ScalingView, all: Curve[], urlParams: URLSearchParams): ScalingView {
  const [show, scaling] = [urlParams.get("show"), scalingIn(urlParams, view.like)];
  const asRatio = (unit: string, curves: Curve[]): ScalingView => ({
    ...view,
    curves,
    like: { ...view.like, unit, better: "higher" },
    isRatio: true,
  });
  const reference = all.find(({ name }) => show === `over ${name}`);
  if (reference) return asRatio(`× ${reference.name}`, speedOver(reference, view.curves));
  if (show === "efficiency") return asRatio("× ideal", efficiencyOf(view.curves, scaling));
  return show === "ideal" ? { ...view, ideal: scaling } : view;
}
