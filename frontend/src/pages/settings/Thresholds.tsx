import { api, bodyOf } from "../../api/client";
import { byId, inProject, route } from "../../api/hooks";
import type { Series, SeriesSettingsChange } from "../../api/types";
import { EditForm } from "../../components/EditForm";
import { Choice, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { SINGLE_SERIES_FACETS, queryParamsOf } from "../../series/facets";
import { describeSeries } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import { Link } from "react-router-dom";
import { useProject } from "../../shell/useProject";
import { fromPercent, PERCENT_INPUT, toPercent } from "./percent";
import { useCommitNames } from "../../shell/useCommitNames";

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
            <Link to={`?${queryParamsOf(series, SINGLE_SERIES_FACETS)}`} preventScrollReset>
              {describeSeries(series)}
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}

function SeriesForm({ series }: { series: Series }) {
  const names = useCommitNames();
  return (
    <Loaded
      query={route.useQuery("get", "/api/v1/series/{id}/settings", byId(series.id))}
      what="its settings"
    >
      {(settings) => (
        <EditForm
          label="This series"
          stored={{
            threshold: toPercent(settings.smallest_change),
            baseline: names.label(settings.baseline_commit ?? ""),
            alerts: settings.muted ? "muted" : "on",
          }}
          save={({ threshold, baseline, alerts }) => {
            // The generated type marks fields that have a default as required.
            const body = {
              ...(threshold !== undefined && { smallest_change: fromPercent(threshold) }),
              ...(baseline !== undefined && { baseline_commit: baseline || null }),
              ...(alerts !== undefined && { muted: alerts === "muted" }),
            } as SeriesSettingsChange;
            return bodyOf(api.PATCH("/api/v1/series/{id}/settings", { ...byId(series.id), body }));
          }}
        >
          {(field) => (
            <>
              <Input label="Its smallest change, %" {...PERCENT_INPUT} {...field("threshold")} />
              <Input label="Ignore history before commit" {...field("baseline")} />
              <Choice label="Alerts" options={["on", "muted"]} {...field("alerts")} />
            </>
          )}
        </EditForm>
      )}
    </Loaded>
  );
}
