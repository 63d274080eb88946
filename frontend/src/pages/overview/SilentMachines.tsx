import { useQuery } from "@tanstack/react-query";
import { machinesQuery } from "../../api/machines";
import { formatMoment } from "../../format/text";

/** Lists machines that stopped reporting, which could be the reason that there are no alerts. */
export function SilentMachines({ project }: { project: string }) {
  const silent = useQuery(machinesQuery(project)).data?.filter((each) => each.silent) ?? [];
  return silent.map(({ machine, config, last_report }) => (
    <p className="notice" role="status" key={JSON.stringify([machine, config])}>
      {machine} ({config}) has not reported since {formatMoment(last_report)}. Check its runner.
    </p>
  ));
}
