import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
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
import { countIn, total } from "./counts";
import { useOutcome } from "../../components/Form";

const PRIORITIES = ["high", "normal", "low"] as const;
const NOBODY = "-";

/** The filters, and the alerts that pass them. `all` counts the project's alerts. */
export function Alerts({ all }: { all: AlertCounts }) {
  const { urlParams, set, setAll } = useQueryParams();
  const state = STATES.filter((name) => urlParams.getAll("state").includes(name));
  const priority = PRIORITIES.filter((name) => urlParams.get("priority") === name);
  const [machine, config, benchmark, assignee] = ["machine", "config", "benchmark", "assignee"].map(
    (name) => urlParams.get(name) || undefined,
  );
  const filter = {
    ...(priority.length > 0 && { priority }),
    machine,
    config,
    benchmark,
    assignee: assignee === NOBODY ? "" : assignee,
  };
  const matching = useQuery({
    ...alertCountsQuery(useProject(), filter),
    placeholderData: keepPreviousData,
  });
  // Held here, since a list is gone once none of its alerts passes the filters.
  const [triaged, setTriaged] = useOutcome<string>();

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
        {(config || all.configs.some((name) => name !== "default")) &&
          picker("Config", all.configs)}
        {picker("Benchmark", all.benchmarks)}
        {picker("Assignee", [NOBODY, ...all.assignees])}
        <Chips
          label="State"
          options={STATES.map((name) => ({
            value: name,
            label: `${STATE_NAMES[name]} ${countIn(name, matching.data?.counts ?? [])}`,
          }))}
          picked={state}
          onChange={(to) => set("state", to)}
        />
      </div>
      <div role="status" className="triaged">
        {triaged && <p className="notice">{triaged}</p>}
      </div>
      <Loaded query={matching} what="the alerts">
        {({ counts }) => (
          <Lists
            key={String(urlParams)}
            onTriaged={setTriaged}
            filter={{ ...filter, state }}
            counts={counts.filter((group) => state.length === 0 || state.includes(group.state))}
          />
        )}
      </Loaded>
    </>
  );
}

interface ListsProps {
  filter: AlertFilter;
  counts: AlertCount[];
  onTriaged: (outcome: string) => void;
}

/** Withdrawn alerts are set apart, and so are low ones, unless the filter names a priority. */
function Lists({ filter, counts: all, onTriaged }: ListsProps) {
  const list = (own: AlertFilter, count: number) => (
    <AlertList
      filter={{ ...filter, withdrawn: false, ...own }}
      total={count}
      onTriaged={onTriaged}
    />
  );
  const counts = all.filter((group) => !group.withdrawn);
  const withdrawn = total(all) - total(counts);
  const suspected = total(counts.filter((group) => group.suspected));
  const low = filter.priority
    ? 0
    : total(counts.filter((group) => !group.suspected && group.priority === "low"));
  const rest = total(counts) - suspected - low;
  if (all.length === 0) return <p className="empty">No alert passes these filters.</p>;
  return (
    <>
      {rest > 0 && list({ priority: filter.priority ?? ["high", "normal"] }, rest)}
      {suspected > 0 && (
        <section>
          <h2>Suspected</h2>
          <p className="muted">
            These changes are too recent to tell apart from noise. A re-run or later commits will
            confirm or dismiss each one.
          </p>
          {list({ suspected: true }, suspected)}
        </section>
      )}
      {low > 0 && (
        <SetApart title={`${counted(low, "alert")} of low priority`}>
          {list({ priority: ["low"] }, low)}
        </SetApart>
      )}
      {withdrawn > 0 && (
        <SetApart title={counted(withdrawn, "withdrawn alert")}>
          {list({ withdrawn: true }, withdrawn)}
        </SetApart>
      )}
    </>
  );
}

function SetApart({ title, children }: { title: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="set-apart" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}
