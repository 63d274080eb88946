import { Link } from "react-router-dom";
import type { Agent, Machine } from "../../api/types";
import { Table } from "../../components/Table";
import { counted, formatMoment } from "../../format/text";
import { formatNumber } from "../../format/units";
import { groupBy } from "../../groupBy";
import { pageUrl } from "../../routes";
import { describePlace } from "../../series/identity";
import { useProject } from "../../shell/useProject";

/** Each machine and config that has runs or an agent, those that did not report first. */
export function Places({ machines, agents }: { machines: Machine[]; agents: Agent[] }) {
  const project = useProject();
  const rows = groupBy<Machine | Agent>([...machines, ...agents], describePlace)
    .map((alike) => ({
      place: alike[0],
      runs: alike.find((each) => "late" in each),
      agent: alike.find((each) => "seen_at" in each),
    }))
    .sort((a, b) => Number(b.runs?.late ?? false) - Number(a.runs?.late ?? false));
  if (rows.length === 0) return <p className="muted">A machine appears with its first run.</p>;
  return (
    <Table
      label="Machines"
      stacks
      rows={rows}
      columns={[
        {
          title: "Machine",
          cell: ({ place }) => (
            <Link to={pageUrl({ ...place, project }, "runs")}>{describePlace(place)}</Link>
          ),
        },
        {
          title: "Last run",
          cell: ({ runs }) =>
            runs ? (
              <>
                {formatMoment(runs.last_report)}{" "}
                {runs.late && <span className="badge bad">did not report</span>}
              </>
            ) : (
              "none yet"
            ),
        },
        {
          title: "Behind main",
          numeric: true,
          cell: ({ runs }) => (runs?.commits_behind ? counted(runs.commits_behind, "commit") : "–"),
        },
        {
          title: "Agent seen",
          cell: ({ agent }) => (agent ? formatMoment(agent.seen_at) : "never"),
        },
        {
          title: "Node-hours left then",
          numeric: true,
          cell: ({ agent }) => describeBudget(agent),
        },
      ]}
    />
  );
}

function describeBudget(agent?: Agent): string {
  const [left, all] = [agent?.node_hours_left, agent?.node_hours_per_day];
  if (typeof left !== "number" || typeof all !== "number") return "not told";
  return `${formatNumber(left)} of ${formatNumber(all)} a day`;
}
