import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { api, bodyOf } from "../../api/client";
import { byId, route } from "../../api/hooks";
import { tunedSeriesQuery } from "../../api/series";
import type { Series, SeriesSettingsChange } from "../../api/types";
import { CommitName } from "../../components/CommitName";
import { EditForm } from "../../components/EditForm";
import { Choice, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { SINGLE_SERIES_FACETS, queryParamsOf } from "../../series/facets";
import { describeSeries } from "../../series/identity";
import { SeriesPicker } from "../../series/SeriesPicker";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { fromPercent, PERCENT_INPUT, toPercent } from "./percent";
import { NeedsRole } from "../../session/NeedsRole";

export function Thresholds() {
  const tuned = useQuery(tunedSeriesQuery(useProject())).data ?? [];
  return (
    <>
      <SeriesPicker facets={SINGLE_SERIES_FACETS}>
        {([series]) => (
          <NeedsRole least="triage" to="change this one" machine={series.machine}>
            <SeriesForm key={series.id} series={series} />
          </NeedsRole>
        )}
      </SeriesPicker>
      {tuned.length > 0 && (
        <Table
          label="Series with settings of their own"
          rows={tuned}
          columns={[
            {
              title: "Series with settings of their own",
              wraps: true,
              cell: (series) => (
                <Link to={`?${queryParamsOf(series, SINGLE_SERIES_FACETS)}`} preventScrollReset>
                  {describeSeries(series)}
                </Link>
              ),
            },
            {
              title: "Threshold",
              numeric: true,
              cell: ({ smallest_change: own }) => (own ? `${toPercent(own)}%` : "–"),
            },
            {
              title: "Starts at",
              cell: ({ baseline_commit: hash }) => (hash ? <CommitName hash={hash} /> : "–"),
            },
            { title: "Alerts", cell: ({ muted }) => (muted ? "muted" : "on") },
          ]}
        />
      )}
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
          of={series.id}
          stored={settings}
          fields={{
            smallest_change: ["Its smallest change, %", toPercent(settings.smallest_change)],
            baseline_commit: [
              "Ignore history before commit",
              names.label(settings.baseline_commit ?? ""),
            ],
            muted: ["Alerts", settings.muted ? "muted" : "on"],
          }}
          save={({ smallest_change: threshold, baseline_commit: baseline, muted }, previous) => {
            // The generated type marks fields that have a default as required.
            const body = {
              previous,
              ...(threshold !== undefined && { smallest_change: fromPercent(threshold) }),
              ...(baseline !== undefined && { baseline_commit: baseline || null }),
              ...(muted && { muted: muted === "muted" }),
            } as SeriesSettingsChange;
            return bodyOf(api.PATCH("/api/v1/series/{id}/settings", { ...byId(series.id), body }));
          }}
        >
          {(field) => (
            <>
              <Input {...field("smallest_change")} {...PERCENT_INPUT} />
              <Input {...field("baseline_commit")} />
              <Choice {...field("muted")} options={["on", "muted"]} />
            </>
          )}
        </EditForm>
      )}
    </Loaded>
  );
}
