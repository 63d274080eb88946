import { useQuery } from "@tanstack/react-query";
import { machinesQuery } from "../api/machines";
import { formatMoment } from "../format/text";
import { describePlace } from "../series/identity";
import { Facts } from "./Facts";
import { Loaded } from "./Loaded";

export function Machines({ project }: { project: string }) {
  return (
    <Loaded query={useQuery(machinesQuery(project))} what="the machines">
      {(machines) =>
        machines.length === 0 ? (
          <p className="muted">A machine appears with its first run.</p>
        ) : (
          <Facts
            facts={machines.map((machine) => [
              describePlace(machine),
              <span className={machine.late ? "worse" : undefined}>
                {machine.silent
                  ? "silent since"
                  : machine.late
                    ? "late, last reported"
                    : "reported"}{" "}
                {formatMoment(machine.last_report)}
              </span>,
            ])}
          />
        )
      }
    </Loaded>
  );
}
