import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router-dom";
import { launchesQuery } from "../../api/series";
import type { LaunchFilter, Series } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { describeMeasurement, describeScale } from "../../series/identity";
import { useCommitNames } from "../../shell/useCommitNames";
import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { drawOutcomes, drawSamples, legendOf, MOST_SAMPLES } from "./draw";
import { LaunchTable } from "./LaunchTable";

interface Props extends LaunchFilter {
  series: Series;
  nodeKinds?: string[];
}

export const SamplesChart = (props: Props) => (
  <LaunchChart
    {...props}
    what="Samples"
    draw={drawSamples}
    hint="A column is a launch, a dot a sample, and a bar their median. × is a failed launch."
  />
);

export const OutcomesChart = (props: Props) => (
  <LaunchChart
    {...props}
    samples={false}
    what="Failed launches"
    draw={drawOutcomes}
    hint={`× is a failed launch, and a dot one that passed, in up to ${props.after} commits after the first failure.`}
  />
);

function LaunchChart({
  series,
  what,
  draw,
  hint,
  nodeKinds,
  ...filter
}: Props & { what: string; draw: typeof drawSamples; hint: string }) {
  const [names, theme, navigate] = [useCommitNames(), useTheme(), useNavigate()];
  const { machine, config, variant } = series;
  return (
    <Loaded query={useQuery(launchesQuery(series.id, filter))} what="the launches">
      {(launches) => (
        <div className="launches">
          <Figure
            title={`${what} of ${describeMeasurement(series)} at ${describeScale(series)}`}
            context={{ variant, machine, config }}
            drawing={draw({ series, launches, commit: filter.commit, nodeKinds }, theme, names)}
            legend={legendOf({ series, launches, commit: filter.commit, nodeKinds })}
            onFollow={navigate}
            hint={
              <>
                {launches.every(({ commit }) => commit !== filter.commit) &&
                  `It has no launch at ${names.show(filter.commit)}. `}
                {hint} Click one for its run.
                {launches.some(({ samples }) => samples.length > MOST_SAMPLES) &&
                  ` Of more than ${MOST_SAMPLES} samples, that many quantiles are drawn.`}
                {launches.some((launch) => launch.disturbed || launch.oversubscribed) &&
                  draw === drawSamples &&
                  " Hollow ones were disturbed or oversubscribed."}
              </>
            }
          />
          <LaunchTable series={series} launches={launches} />
        </div>
      )}
    </Loaded>
  );
}
