import { PhaseBreakdown } from "./PhaseBreakdown";
import { useQuery } from "@tanstack/react-query";
import { changesQuery } from "../../api/alerts";
import { seriesQuery } from "../../api/series";
import type { Alert } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { variantStyles } from "../../series/variantStyles";
import { useQueryParams } from "../../shell/useQueryParams";
import { ChangeCharts } from "./ChangeCharts";
import { ChangesTable } from "./ChangesTable";
import { EnvironmentChanges } from "./EnvironmentChanges";

export function Evidence({ alert }: { alert: Alert }) {
  const changesOfAlert = useQuery(changesQuery("alerts", alert.id));
  const seriesOfProject = useQuery(seriesQuery(alert.project));
  const { urlParams, set } = useQueryParams();
  return (
    <Loaded query={changesOfAlert} what="the changes">
      {(changes) => {
        const requested = changes.find(
          ({ series }) => String(series.id) === urlParams.get("series"),
        );
        const selected = requested ?? changes[0];
        if (!selected) return null;
        return (
          <Loaded query={seriesOfProject} what="the series">
            {(series) => {
              const styleOf = variantStyles(series);
              return (
                <>
                  <ChangeCharts change={selected} styleOf={styleOf} />
                  <PhaseBreakdown change={selected} styleOf={styleOf} />
                  <ChangesTable
                    changes={changes}
                    selected={selected}
                    styleOf={styleOf}
                    onSelect={(change) => set("series", [String(change.series.id)])}
                  />
                  {alert.shape === "step" && <EnvironmentChanges changes={changes} />}
                </>
              );
            }}
          </Loaded>
        );
      }}
    </Loaded>
  );
}
