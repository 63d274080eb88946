import type { Run } from "../../api/types";
import { Table } from "../../components/Table";

interface Launch {
  program: string;
  command: string;
  variables: Record<string, string>;
  hosts: Record<string, number>;
  binding: string[];
}

const isObject = (value: unknown) => typeof value === "object" && value !== null;

function isLaunch(value: unknown): value is Launch {
  const { program, command, variables, hosts, binding } = { ...(value as Partial<Launch>) };
  return (
    typeof program === "string" &&
    typeof command === "string" &&
    isObject(variables) &&
    isObject(hosts) &&
    Array.isArray(binding)
  );
}

/** A context may hold any JSON. Only the runner's own list is taken out of it. */
export function splitContext(context: Run["context"]) {
  const { launches, ...facts } = context;
  return Array.isArray(launches) && launches.every(isLaunch)
    ? { launches, facts }
    : { launches: [], facts: context };
}

const describeHosts = ({ hosts }: Launch) =>
  Object.entries(hosts)
    .map(([host, ranks]) => `${ranks} on ${host}`)
    .join(", ") || "not reported";

const commandLine = ({ variables, command }: Launch) =>
  [...Object.entries(variables).map(([name, value]) => `${name}=${value}`), command].join(" ");

export function Launches({ launches }: { launches: Launch[] }) {
  return (
    <section className="card">
      <h2>Launches</h2>
      <Table
        label="Launches"
        rows={launches}
        columns={[
          { title: "Program", cell: (launch) => launch.program },
          { title: "Ranks", wraps: true, cell: describeHosts },
          {
            title: "Cores of each rank",
            wraps: true,
            cell: (launch) => launch.binding.join(" | "),
          },
          { title: "Command", wraps: true, cell: (launch) => <code>{commandLine(launch)}</code> },
        ]}
      />
    </section>
  );
}
