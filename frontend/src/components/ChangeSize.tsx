import type { Change } from "../api/types";
import { directionOf } from "../format/alerts";

export function ChangeSize({ change }: { change: Change }) {
  return <span className={directionOf(change)}>{change.change}</span>;
}
