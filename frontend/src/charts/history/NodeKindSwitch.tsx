import { Select } from "../../components/Select";
import { useQueryParams } from "../../shell/useQueryParams";
import type { History } from "./data";
import { nodeKindsOf } from "./nodeKinds";

export const useIsByNodeKind = () => useQueryParams().urlParams.get("colour") !== "series";

export function NodeKindSwitch({ histories }: { histories: History[] }) {
  const { setAll } = useQueryParams();
  const isByNodeKind = useIsByNodeKind();
  if (nodeKindsOf(histories).length === 0) return null;
  return (
    <Select
      label="Colour"
      value={isByNodeKind ? "" : "series"}
      options={[
        { value: "", label: "by kind of node" },
        { value: "series", label: "by series" },
      ]}
      onChange={(colour) => setAll({ colour })}
    />
  );
}
