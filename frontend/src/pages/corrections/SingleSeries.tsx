import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../../api/client";
import { byId } from "../../api/hooks";
import { seriesQuery } from "../../api/series";
import type { Series, SeriesSettingsChange } from "../../api/types";
import { Form, Input } from "../../components/Form";
import { SINGLE_SERIES_FACETS } from "../../series/facets";
import { describeSeries } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import { useProject } from "../../shell/useProject";
import { useQueryParams } from "../../shell/useQueryParams";
import { useState } from "react";
import { NeedsRole } from "../../session/NeedsRole";

export function SingleSeries() {
  return (
    <SeriesPicker facets={SINGLE_SERIES_FACETS}>
      {([series]) => (
        <NeedsRole key={series.id} least="triage" to="correct this one" machine={series.machine}>
          <DirectionForm series={series} />
          <JoinForm series={series} />
        </NeedsRole>
      )}
    </SeriesPicker>
  );
}

function DirectionForm({ series }: { series: Series }) {
  // Kept, so that a second click cannot meet a button that now says the opposite.
  const [better] = useState(series.better === "lower" ? "higher" : "lower");
  return (
    <>
      <h3>Its direction</h3>
      <p>
        For series {series.id}, {series.better} is better.
      </p>
      <Form
        label="A direction"
        verb={`Count ${better} as better`}
        write={(entered) => {
          // The generated type marks fields that have a default as required.
          const body = { better, reason: entered("reason") } as SeriesSettingsChange;
          return bodyOf(api.PATCH("/api/v1/series/{id}/settings", { ...byId(series.id), body }));
        }}
      >
        <Input label="Why" name="reason" />
      </Form>
    </>
  );
}

/** The same pickers choose the earlier series and then the later one. */
function JoinForm({ series }: { series: Series }) {
  const { urlParams, set } = useQueryParams();
  const earlier = useQuery(seriesQuery(useProject())).data?.find(
    ({ id }) => String(id) === urlParams.get("earlier"),
  );
  return (
    <>
      <h3>Its history</h3>
      {earlier ? (
        <p>
          The earlier series is {describeSeries(earlier)}.{" "}
          {earlier.id === series.id && "Now pick the one that continues it. "}
          <button onClick={() => set("earlier", [])}>Cancel</button>
        </p>
      ) : (
        <p>
          <button onClick={() => set("earlier", [String(series.id)])}>
            Join it to a later series…
          </button>
        </p>
      )}
      {earlier && earlier.id !== series.id && (
        <Form
          label="A join"
          verb="Join it to the picked series"
          write={(entered) => {
            const body = { series: earlier.id, reason: entered("reason") };
            return bodyOf(api.POST("/api/v1/series/{id}/join", { ...byId(series.id), body }));
          }}
          onSaved={() => set("earlier", [])}
        >
          <Input label="Why" name="reason" />
        </Form>
      )}
    </>
  );
}
