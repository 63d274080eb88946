import { useState } from "react";
import type { Alert } from "../../api/types";
import { counted } from "../../format/text";
import { AlertItem } from "./AlertItem";

const CHARTS_SHOWN = 8;

export function LowPriority({ alerts }: { alerts: Alert[] }) {
  const [isOpen, setIsOpen] = useState(false);
  if (alerts.length === 0) return null;
  return (
    <details className="set-apart" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{counted(alerts.length, "alert")} of low priority</summary>
      {isOpen && (
        <ul className="card alerts">
          {alerts.map((alert, index) => (
            <AlertItem key={alert.id} alert={alert} hasChart={index < CHARTS_SHOWN} />
          ))}
        </ul>
      )}
    </details>
  );
}
