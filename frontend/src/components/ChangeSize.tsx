import type { Change } from "../api/types";
import { directionOf } from "../format/alerts";

export function ChangeSize({ change }: { change: Change }) {
  return (
    <span>
      <span className={directionOf(change)}>
        {change.change}
        {change.shape === "stall" && " on average"}
      </span>
      {change.interval && (
        <span className="muted" title="95% interval">
          {` (${change.interval})`}
        </span>
      )}
    </span>
  );
}
