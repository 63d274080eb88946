import { api, bodyOf } from "../../api/client";
import { byId, inProject, route } from "../../api/hooks";
import type { Series } from "../../api/types";
import { Choice, Form, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { SINGLE_SERIES_FACETS, addressOf } from "../../series/facets";
import { describeMeasurement, describePlace, describeScale } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import { Link } from "react-router-dom";
import { useProject } from "../../shell/useProject";
import { fromPercent, PERCENT_INPUT, toPercent } from "./percent";

export function Thresholds() {
  const tuned = route.useQuery(
    "get",
    "/api/v1/projects/{name}/series",
    inProject(useProject(), { tuned: true }),
  );
  return (
    <>
      <SeriesPicker facets={SINGLE_SERIES_FACETS}>
        {([series]) => <SeriesForm key={series.id} series={series} />}
      </SeriesPicker>
      {tuned.data?.items[0] && <p>These have settings of their own:</p>}
      <ul>
        {tuned.data?.items.map((series) => (
          <li key={series.id}>
            <Link to={`?${addressOf(series, SINGLE_SERIES_FACETS)}`} preventScrollReset>
              {describeMeasurement(series)}, {series.variant}, {describeScale(series)}, on{" "}
              {describePlace(series)}
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}

function SeriesForm({ series }: { series: Series }) {
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/series/{id}/settings", byId(series.id))}
      what="its settings"
    >
      {(settings) => (
        <Form
          label="This series"
          verb="Save"
          write={(entered) => {
            const body = {
              smallest_change: fromPercent(entered("threshold")),
              muted: entered("alerts") === "muted",
              baseline_commit: entered("baseline") || null,
            };
            return bodyOf(api.PATCH("/api/v1/series/{id}/settings", { ...byId(series.id), body }));
          }}
        >
          <Input
            label="Its smallest change, %"
            {...PERCENT_INPUT}
            defaultValue={toPercent(settings.smallest_change)}
          />
          <Input
            label="Ignore history before commit"
            name="baseline"
            defaultValue={settings.baseline_commit ?? ""}
          />
          <Choice
            label="Alerts"
            name="alerts"
            options={["on", "muted"]}
            defaultValue={settings.muted ? "muted" : "on"}
          />
        </Form>
      )}
    </Loaded>
  );
}
