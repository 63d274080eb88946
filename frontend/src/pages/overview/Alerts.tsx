import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { alertCountsQuery } from "../../api/alerts";
import type { AlertCount, AlertCounts, AlertFilter } from "../../api/types";
import { Chips } from "../../components/Chips";
import { Loaded } from "../../components/Loaded";
import { Select } from "../../components/Select";
import { STATE_NAMES, STATES } from "../../format/alerts";
import { counted } from "../../format/text";
import { useProject } from "../../shell/useProject";
import { useQueryParams } from "../../shell/useQueryParams";
import { AlertList } from "./AlertList";
import { total } from "./counts";

const PRIORITIES = ["high", "normal", "low"] as const;
const NOBODY = "-";

/** The filters, and the alerts that pass them. `all` counts the project's alerts. */
export function Alerts({ all }: { all: AlertCounts }) {
  const { urlParams, set, setAll } = useQueryParams();
  const state = STATES.filter((name) => urlParams.getAll("state").includes(name));
  const priority = PRIORITIES.filter((name) => urlParams.get("priority") === name);
  const [machine, benchmark, assignee] = ["machine", "benchmark", "assignee"].map(
    (name) => urlParams.get(name) || undefined,
  );
  const filter = {
    ...(priority.length > 0 && { priority }),
    machine,
    benchmark,
    assignee: assignee === NOBODY ? "" : assignee,
  };
  const matching = useQuery({
    ...alertCountsQuery(useProject(), filter),
    placeholderData: keepPreviousData,
  });
  const countIn = (name: string) =>
    total(matching.data?.counts.filter((group) => group.state === name) ?? []);

  const picker = (label: string, values: readonly string[]) => {
    const name = label.toLowerCase();
    const value = urlParams.get(name) ?? "";
    const options = [...new Set(["", ...values, value])].map((option) => ({
      value: option,
      label: option === NOBODY && name === "assignee" ? "nobody" : option || "any",
    }));
    return <Select {...{ label, value, options }} onChange={(to) => setAll({ [name]: to })} />;
  };
  return (
    <>
      <div className="controls alert-filters" role="group" aria-label="Filters">
        {picker("Priority", PRIORITIES)}
        {picker("Machine", all.machines)}
        {picker("Benchmark", all.benchmarks)}
        {picker("Assignee", [NOBODY, ...all.assignees])}
        <Chips
          label="State"
          options={STATES.map((name) => ({
            value: name,
            label: `${STATE_NAMES[name]} ${countIn(name)}`,
          }))}
          picked={state}
          onChange={(to) => set("state", to)}
        />
      </div>
      <Loaded query={matching} what="the alerts">
        {({ counts }) => (
          <Lists
            key={String(urlParams)}
            filter={{ ...filter, state }}
            counts={counts.filter((group) => state.length === 0 || state.includes(group.state))}
          />
        )}
      </Loaded>
    </>
  );
}

/** Low alerts are set apart, unless the filter names a priority. */
function Lists({ filter, counts }: { filter: AlertFilter; counts: AlertCount[] }) {
  const [showsLow, setShowsLow] = useState(false);
  const suspected = total(counts.filter((group) => group.suspected));
  const low = filter.priority
    ? 0
    : total(counts.filter((group) => !group.suspected && group.priority === "low"));
  const rest = total(counts) - suspected - low;
  if (counts.length === 0) return <p className="empty">No alert passes these filters.</p>;
  return (
    <>
      {rest > 0 && <AlertList filter={{ priority: ["high", "normal"], ...filter }} total={rest} />}
      {suspected > 0 && (
        <section>
          <h2>Suspected</h2>
          <p className="muted">
            These changes are too recent to tell apart from noise. A re-run or later commits will
            confirm or dismiss each one.
          </p>
          <AlertList filter={{ ...filter, suspected: true }} total={suspected} />
        </section>
      )}
      {low > 0 && (
        <details className="set-apart" onToggle={(event) => setShowsLow(event.currentTarget.open)}>
          <summary>{counted(low, "alert")} of low priority</summary>
          {showsLow && <AlertList filter={{ ...filter, priority: ["low"] }} total={low} />}
        </details>
      )}
    </>
  );
}
