import { useQuery } from "@tanstack/react-query";
import { inProject, route } from "../../api/hooks";
import { machinesQuery } from "../../api/machines";
import { Select } from "../../components/Select";
import { compareNaturally } from "../../format/text";
import { useProject } from "../../shell/useProject";
import { useQueryParams } from "../../shell/useQueryParams";

export function RunFilters() {
  const project = useProject();
  const { urlParams, setAll } = useQueryParams();
  const places = useQuery(machinesQuery(project)).data ?? [];
  const branches =
    route.useQuery("get", "/api/v1/projects/{name}/branches", inProject(project)).data?.items ?? [];

  function picker(label: string, values: string[]) {
    const name = label.toLowerCase();
    const value = urlParams.get(name) ?? "";
    const options = [...new Set(["", ...values, value])]
      .sort(compareNaturally)
      .map((option) => ({ value: option, label: option || "any" }));
    return (
      <Select
        {...{ label, value, options }}
        onChange={(to) => setAll({ [name]: to, cursor: undefined })}
      />
    );
  }

  return (
    <div className="controls" role="group" aria-label="Filters">
      {picker(
        "Machine",
        places.map(({ machine }) => machine),
      )}
      {picker(
        "Config",
        places.map(({ config }) => config),
      )}
      {picker(
        "Branch",
        branches.map(({ name }) => name),
      )}
      <Select
        label="Outcome"
        value={urlParams.has("failed") ? "1" : ""}
        options={[
          { value: "", label: "any" },
          { value: "1", label: "with failures" },
        ]}
        onChange={(failed) => setAll({ failed, cursor: undefined })}
      />
    </div>
  );
}
