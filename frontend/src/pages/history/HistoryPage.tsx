import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router-dom";
import { pageUrl, runUrl } from "../../routes";
import { seriesQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { measuredCommits, type History } from "../../charts/history/data";
import { HistoryChart } from "../../charts/history/HistoryChart";
import { useHistories } from "../../charts/history/useHistories";
import { Loaded } from "../../components/Loaded";
import { Select } from "../../components/Select";
import { counted } from "../../format/text";
import type { Group } from "../../groupBy";
import { HISTORY_FACETS } from "../../series/facets";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { MarkedChanges } from "./MarkedChanges";
import { useAnnotations } from "./useAnnotations";
import { ValuesTable } from "./ValuesTable";
import { useCommitNames } from "../../shell/useCommitNames";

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
  const { urlParams } = useQueryParams();
  const kept = (useQuery(seriesQuery(useProject())).data ?? []).filter(
    (series) => urlParams.getAll("keep").includes(String(series.id)) && !picked.includes(series),
  );
  return (
    <Loaded query={useHistories([...picked, ...kept])} what="the history">
      {(histories) => (
        <>
          <HistoryExplorer histories={histories} styleOf={styleOf} />
          <MarkedChanges histories={histories} styleOf={styleOf} />
          <ValuesTable histories={histories} />
        </>
      )}
    </Loaded>
  );
}

function HistoryExplorer({ histories, styleOf }: { histories: Group<History>; styleOf: StyleOf }) {
  const names = useCommitNames();
  const project = useProject();
  const navigate = useNavigate();
  const { urlParams, set, setAll } = useQueryParams();
  const points = histories.flatMap((history) => history.points);
  const commits = measuredCommits([points]).map((point) => point.commit);
  const [from, to] = ["from", "to"].map((end) =>
    commits.indexOf(names.hashOf(urlParams.get(end) ?? "")),
  ) as [number, number];
  const [drag, click] = [
    urlParams.get("drag") === "pan" ? ("pan" as const) : ("zoom" as const),
    urlParams.get("click") ?? "",
  ];
  const [picked, kept] = [urlParams.get("picked"), urlParams.getAll("keep")];

  function follow(target: string) {
    const point = points.find((candidate) => runUrl(candidate.run_ids.at(-1) ?? "") === target);
    if (!point || click !== "compare") return navigate(target);
    if (!picked || picked === point.commit) return set("picked", picked ? [] : [point.commit]);
    const [base = "", head = ""] = [picked, point.commit].sort(
      (a, b) => commits.indexOf(a) - commits.indexOf(b),
    );
    const { machine, config } = histories[0].series;
    navigate(
      pageUrl(project, "compare", {
        base: names.label(base),
        head: names.label(head),
        machine,
        config,
      }),
    );
  }
  function zoom(range?: [number, number]) {
    const at = (place: number) => commits[Math.min(Math.max(place, 0), commits.length - 1)];
    setAll({
      from: range && at(Math.round(range[0] + 0.49)),
      to: range && at(Math.round(range[1] - 0.49)),
    });
  }
  const picking = picked
    ? `Picked ${names.show(picked)}. Click the other commit.`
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
            { value: "compare", label: "picks two to compare" },
          ]}
          onChange={(value) => setAll({ click: value, picked: undefined })}
        />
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
        {from >= 0 && <button onClick={() => zoom()}>Show all commits</button>}
      </div>
      <HistoryChart
        project={project}
        histories={histories}
        styleOf={styleOf}
        annotations={useAnnotations(histories[0])}
        focus={histories.length === 1 ? histories[0].changes[0] : undefined}
        drag={drag}
        range={0 <= from && from <= to ? [from, to] : undefined}
        hint={`${click === "compare" ? picking : "Click a point for its newest run."} Along the bottom: ◆ releases, ▲ changes of the machine, ✎ notes and × failures.`}
        onFollow={follow}
        onZoom={zoom}
      />
    </>
  );
}
