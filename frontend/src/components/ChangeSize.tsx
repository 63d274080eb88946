import type { Change } from "../api/types";
import { describeChange, directionOf } from "../format/alerts";

export function ChangeSize({ change }: { change: Change }) {
  return <span className={directionOf(change)}>{describeChange(change)}</span>;
}
