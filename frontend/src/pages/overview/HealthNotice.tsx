import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { healthQuery } from "../../api/health";

const PARTS = ["database", "broker", "worker"] as const;

/** Says when the page may be behind the uploads, and refreshes it once it has caught up. */
export function HealthNotice() {
  const { data: health } = useQuery(healthQuery);
  const isPending = Boolean(health?.pending_analysis);

  const queryClient = useQueryClient();
  const wasPending = useRef(false);
  useEffect(() => {
    if (wasPending.current && !isPending) void queryClient.invalidateQueries();
    wasPending.current = isPending;
  }, [isPending, queryClient]);

  if (health?.disk === false) {
    return (
      <p className="notice bad" role="alert">
        The disk that holds the service’s data is full, so no new results are stored. Runners keep
        theirs, and send them once you have freed some space.
      </p>
    );
  }
  const down = PARTS.filter((part) => health?.[part] === false);
  if (down.length > 0) {
    return (
      <p className="notice bad" role="alert">
        No answer from the {down.join(" or the ")}, so these alerts may be out of date. Check the
        service’s log, and start it again (<code>pgaswatch up</code>).
      </p>
    );
  }
  if (!isPending) return null;
  return (
    <p className="notice" role="status">
      New results are being analysed. This list updates when that is done.
    </p>
  );
}
