import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router-dom";
import { runUrl } from "../../routes";
import { seriesQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { commitsOf, named, type History } from "../../charts/history/data";
import { HistoryChart } from "../../charts/history/HistoryChart";
import { NodeKindSwitch } from "../../charts/history/NodeKindSwitch";
import { useHistories } from "../../charts/history/useHistories";
import { Loaded } from "../../components/Loaded";
import { MachineNotes } from "../../components/MachineNotes";
import { Section } from "../../components/Section";
import { Select } from "../../components/Select";
import { counted } from "../../format/text";
import type { Group } from "../../groupBy";
import { useBranch } from "../../series/BranchPicker";
import { CommitsOutside } from "../../series/CommitsOutside";
import { HISTORY_FACETS } from "../../series/facets";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { DetectableChanges } from "./DetectableChanges";
import { LaunchSamples } from "./LaunchSamples";
import { MarkedChanges } from "./MarkedChanges";
import { comparisonUrl, pointOfRun } from "./picking";
import { useAnnotations } from "./useAnnotations";
import { ValuesTable } from "./ValuesTable";
import { useCommitNames } from "../../shell/useCommitNames";
import { useScope } from "../../shell/useScope";
import { endsWithin, rangeIn } from "./zoom";

export function HistoryPage() {
  return (
    <>
      <PageTitle>History</PageTitle>
      <CommitsOutside />
      <SeriesPicker facets={HISTORY_FACETS} offersBranch>
        {(picked, styleOf) => <PickedHistories picked={picked} styleOf={styleOf} />}
      </SeriesPicker>
    </>
  );
}

function PickedHistories({ picked, styleOf }: { picked: Group<Series>; styleOf: StyleOf }) {
  const { urlParams } = useQueryParams();
  const kept = (useQuery(seriesQuery(useProject())).data ?? []).filter(
    (series) => urlParams.getAll("keep").includes(String(series.id)) && !picked.includes(series),
  );
  return (
    <Loaded query={useHistories([...picked, ...kept], useBranch())} what="the history">
      {(histories) => (
        <>
          <HistoryExplorer histories={histories} styleOf={styleOf} />
          <LaunchSamples histories={histories} />
          <MarkedChanges lines={named(histories, styleOf)} />
          <ValuesTable lines={named(histories, styleOf)} />
          <DetectableChanges lines={named(histories, styleOf)} />
          <Section title={`Notes on ${picked[0].machine}`}>
            <MachineNotes machine={picked[0].machine} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function HistoryExplorer({ histories, styleOf }: { histories: Group<History>; styleOf: StyleOf }) {
  const names = useCommitNames();
  const scope = useScope();
  const { project, branch } = scope;
  const navigate = useNavigate();
  const { urlParams, set, setAll } = useQueryParams();
  const commits = commitsOf(histories).map((point) => point.commit);
  const range = rangeIn(urlParams, commits, names);
  const [drag, click] = [
    urlParams.get("drag") === "pan" ? ("pan" as const) : ("zoom" as const),
    urlParams.get("click") ?? "",
  ];
  const picked = pointOfRun(histories, runUrl(urlParams.get("picked") ?? "none"));
  const kept = urlParams.getAll("keep");

  function follow(target: string) {
    const point = pointOfRun(histories, target);
    if (point && click === "launches") return setAll({ launches: point.commit });
    if (!point || click !== "compare") return navigate(target);
    if (point.run === picked?.run) return set("picked", []);
    // Results of two machines are never compared, so a point of another starts a new pair.
    if (point.machine !== picked?.machine) return setAll({ picked: point.run });
    navigate(comparisonUrl(scope, picked, point, names));
  }
  const zoom = (stretch?: [number, number]) =>
    setAll(stretch ? endsWithin(stretch, commits) : { from: undefined, to: undefined });
  const picking = picked
    ? `Picked ${names.show(picked.commit)}. Click another point of ${picked.machine}.`
    : "Click two points to compare their commits.";

  return (
    <>
      <div className="controls">
        <Select
          label="Dragging"
          value={drag}
          options={[
            { value: "zoom", label: "zooms" },
            { value: "pan", label: "pans" },
          ]}
          onChange={(value) => set("drag", [value])}
        />
        <Select
          label="Clicking"
          value={click}
          options={[
            { value: "", label: "opens the run" },
            { value: "launches", label: "shows its launches" },
            { value: "compare", label: "picks two to compare" },
          ]}
          onChange={(value) => setAll({ click: value, picked: undefined })}
        />
        <NodeKindSwitch histories={histories} />
        <button
          title="They stay on the chart while you pick others"
          onClick={() =>
            set(
              "keep",
              histories.map(({ series }) => String(series.id)),
            )
          }
        >
          Keep these series
        </button>
        {kept.length > 0 && (
          <button onClick={() => set("keep", [])}>
            Drop {counted(kept.length, "kept series", "kept series")}
          </button>
        )}
        {range && <button onClick={() => zoom()}>Show all commits</button>}
      </div>
      <HistoryChart
        project={project}
        histories={histories}
        styleOf={styleOf}
        branch={branch}
        annotations={useAnnotations(histories[0], branch)}
        focus={histories.length === 1 ? histories[0].changes[0] : undefined}
        drag={drag}
        range={range}
        pickedRun={picked?.run}
        hint={`${click === "compare" ? picking : `Click a point for its ${click === "launches" ? "launches, below" : "newest run"}.`} Along the bottom: ◆ releases, ▲ changes of the machine, ⚑ notes on it, ✎ notes on alerts and × failures.`}
        onFollow={follow}
        onZoom={zoom}
      />
    </>
  );
}
