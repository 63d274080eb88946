import type { Change } from "../api/types";
import { formatChange } from "../format/units";

export function ChangeSize({ change }: { change: Change }) {
  const isWorse = change.kind === "regression";
  return (
    <span className={isWorse ? "worse" : "better"}>
      {formatChange(change.before, change.after)} {isWorse ? "worse" : "better"}
    </span>
  );
}
