import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { allPages, api } from "../../api/client";
import { Table } from "../../components/Table";
import { counted } from "../../format/text";
import { historyUrl } from "../../routes";
import { describeMeasurement, describePlace, describeScale } from "../../series/identity";

const MAX_SHOWN = 100;

export function UnstableSeries({ project }: { project: string }) {
  const { data: unstable = [] } = useQuery({
    queryKey: ["unstable", project],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/unstable-series", {
          params: { path: { name: project }, query },
          signal,
        }),
      ),
  });
  if (unstable.length === 0) return null;
  return (
    <details className="set-apart">
      <summary>{counted(unstable.length, "unstable series", "unstable series")}</summary>
      <p className="muted">
        These keep flipping between levels that they have held before, so their flips raise no
        alert. A step to a new level still does.
        {unstable.length > MAX_SHOWN && ` The ${MAX_SHOWN} that flip most often are shown.`}
      </p>
      <Table
        label="Unstable series"
        rows={[...unstable].sort((a, b) => b.switches - a.switches)}
        atMost={MAX_SHOWN}
        columns={[
          {
            title: "Measurement",
            wraps: true,
            cell: (series) => (
              <Link to={historyUrl({ project }, series)}>{describeMeasurement(series)}</Link>
            ),
          },
          { title: "Variant", cell: (series) => series.variant },
          { title: "Scale", numeric: true, cell: describeScale },
          { title: "On", cell: describePlace },
          { title: "Recent flips", numeric: true, cell: (series) => series.switches },
          { title: "Gap", numeric: true, cell: (series) => series.mode_gap },
        ]}
      />
    </details>
  );
}
