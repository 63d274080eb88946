import { useQuery } from "@tanstack/react-query";
import { changesQuery } from "../../api/alerts";
import { seriesQuery } from "../../api/series";
import type { Alert, Change } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { variantStyles } from "../../series/variantStyles";
import { useQueryParams } from "../../shell/useQueryParams";
import { ChangeCharts } from "./ChangeCharts";
import { ChangeGallery } from "./ChangeGallery";
import { ChangesTable } from "./ChangesTable";
import { EnvironmentChanges } from "./EnvironmentChanges";
import { FailedSeries } from "./FailedSeries";
import { NodeKinds } from "./NodeKinds";
import { PhaseBreakdown } from "./PhaseBreakdown";
import { StallEvidence } from "./StallEvidence";
import { Why } from "./Why";

export function Evidence({ alert }: { alert: Alert }) {
  return (
    <>
      <FailedSeries alert={alert} />
      <Loaded query={useQuery(changesQuery("alerts", alert.id))} what="the changes">
        {(changes) => <Changes alert={alert} changes={changes} />}
      </Loaded>
    </>
  );
}

function Changes({ alert, changes }: { alert: Alert; changes: Change[] }) {
  const seriesOfProject = useQuery(seriesQuery(alert.project));
  const { urlParams, set } = useQueryParams();
  const requested = changes.find(({ series }) => String(series.id) === urlParams.get("series"));
  const selected = requested ?? changes[0];
  if (!selected) return <Why alert={alert} />;
  const onSelect = (change: Change) => set("series", [String(change.series.id)]);
  return (
    <Loaded query={seriesOfProject} what="the series">
      {(series) => {
        const styleOf = variantStyles(series);
        return (
          <>
            <StallEvidence change={selected} />
            <ChangeCharts change={selected} styleOf={styleOf} />
            <NodeKinds change={selected} />
            <Why alert={alert} />
            {changes.length > 1 && <ChangeGallery {...{ changes, selected, onSelect }} />}
            <PhaseBreakdown change={selected} styleOf={styleOf} />
            <ChangesTable {...{ changes, selected, styleOf, onSelect }} />
            {["step", "stall"].includes(alert.shape) && <EnvironmentChanges changes={changes} />}
          </>
        );
      }}
    </Loaded>
  );
}
