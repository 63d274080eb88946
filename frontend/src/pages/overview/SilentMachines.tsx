import { useQuery } from "@tanstack/react-query";
import { machinesQuery } from "../../api/machines";
import { formatMoment } from "../../format/text";

/** No alert is good news only while results keep coming. */
export function SilentMachines({ project }: { project: string }) {
  const silent = useQuery(machinesQuery(project)).data?.filter((each) => each.silent) ?? [];
  return silent.map(({ machine, config, last_report }) => (
    <p className="notice" role="status" key={JSON.stringify([machine, config])}>
      {machine} ({config}) has not reported since {formatMoment(last_report)}. Check its runner.
    </p>
  ));
}
