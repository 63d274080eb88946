import type { Change } from "../api/types";
import { formatChangeSize } from "../format/units";

export function ChangeSize({ change }: { change: Change }) {
  const isWorse = change.kind === "regression";
  return (
    <span className={isWorse ? "worse" : "better"}>
      {formatChangeSize(change.before, change.after)} {isWorse ? "worse" : "better"}
    </span>
  );
}
