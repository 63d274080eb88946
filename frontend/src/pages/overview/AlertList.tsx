import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { alertPagesQuery, fetchAlerts } from "../../api/alerts";
import type { Alert, AlertFilter } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { counted } from "../../format/text";
import { useMayTriage } from "../../session/useSession";
import { useProject } from "../../shell/useProject";
import { AlertItem } from "./AlertItem";
import { BulkTriage } from "./BulkTriage";

interface Props {
  filter: AlertFilter;
  total: number;
  onTriaged: (outcome: string) => void;
}

/** Give it a `key` of its filter, so that no alert stays selected after it has been filtered out. */
export function AlertList({ filter, total, onTriaged }: Props) {
  const project = useProject();
  const query = useInfiniteQuery(alertPagesQuery(project, filter));
  const mayTriage = useMayTriage(project);
  const [selected, setSelected] = useState<Alert[]>([]);
  const selectAll = useMutation({
    mutationFn: () => fetchAlerts(project, filter),
    onSuccess: (all) => setSelected(all.filter(({ machine }) => mayTriage(machine))),
  });

  /** Those that still pass the filter, as they are now. */
  async function selectAfresh() {
    const ids = new Set(selected.map(({ id }) => id));
    setSelected((await fetchAlerts(project, filter)).filter(({ id }) => ids.has(id)));
    onTriaged(
      "Nothing was saved: someone else had changed one of the alerts. The list now shows their change, which a second try replaces.",
    );
  }

  function checkboxOf(alert: Alert) {
    const others = selected.filter(({ id }) => id !== alert.id);
    return (
      <input
        type="checkbox"
        aria-label={`Select alert ${alert.id}`}
        disabled={selectAll.isPending}
        checked={others.length < selected.length}
        onChange={({ target }) => setSelected(target.checked ? [...others, alert] : others)}
      />
    );
  }
  return (
    <Loaded query={query} what="the alerts">
      {(alerts) => (
        <div>
          {alerts.some(({ machine }) => mayTriage(machine)) && (
            <p className="selecting">
              <button disabled={selectAll.isPending} onClick={() => selectAll.mutate()}>
                {selectAll.isError
                  ? "Could not select them. Try again"
                  : `Select all ${total.toLocaleString("en-US")}`}
              </button>{" "}
              {selected.length > 0 && <button onClick={() => setSelected([])}>Select none</button>}
            </p>
          )}
          <ul className="card alerts">
            {alerts.map((alert) => (
              <AlertItem
                key={alert.id}
                alert={alert}
                checkbox={mayTriage(alert.machine) && checkboxOf(alert)}
              />
            ))}
          </ul>
          {query.hasNextPage && (
            <p>
              <button
                disabled={query.isFetchingNextPage}
                onClick={() => void query.fetchNextPage()}
              >
                Show more
              </button>{" "}
              <span className="muted">
                {alerts.length} of {counted(total, "alert")}
              </span>
            </p>
          )}
          {selected.length > 0 && (
            <BulkTriage
              alerts={selected}
              onConflict={selectAfresh}
              onDone={() => {
                onTriaged(`Changed ${counted(selected.length, "alert")}.`);
                setSelected([]);
              }}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
