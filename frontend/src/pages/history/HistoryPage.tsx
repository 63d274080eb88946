import type { Series } from "../../api/types";
import { HistoryChart } from "../../charts/history/HistoryChart";
import { useHistories } from "../../charts/history/useHistories";
import { Loaded } from "../../components/Loaded";
import type { Group } from "../../groupBy";
import { HISTORY_FACETS } from "../../series/facets";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";
import { MarkedChanges } from "./MarkedChanges";
import { ValuesTable } from "./ValuesTable";

export function HistoryPage() {
  return (
    <>
      <PageTitle>History</PageTitle>
      <SeriesPicker facets={HISTORY_FACETS}>
        {(picked, styleOf) => <PickedHistories picked={picked} styleOf={styleOf} />}
      </SeriesPicker>
    </>
  );
}

function PickedHistories({ picked, styleOf }: { picked: Group<Series>; styleOf: StyleOf }) {
  const project = useProject();
  return (
    <Loaded query={useHistories(picked)} what="the history">
      {(histories) => (
        <>
          <HistoryChart project={project} histories={histories} styleOf={styleOf} />
          <MarkedChanges histories={histories} styleOf={styleOf} />
          <ValuesTable histories={histories} />
        </>
      )}
    </Loaded>
  );
}
