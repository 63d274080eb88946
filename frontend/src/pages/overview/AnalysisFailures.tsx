import { useQuery } from "@tanstack/react-query";
import { allPages, api } from "../../api/client";
import { counted } from "../../format/text";

const MAX_NAMED = 5;

/** Lists failed analyses, which could be the reason that there are no alerts. */
export function AnalysisFailures({ project }: { project: string }) {
  const { data: failures = [] } = useQuery({
    queryKey: ["analysis failures", project],
    queryFn: ({ signal }) =>
      allPages((query) =>
        api.GET("/api/v1/projects/{name}/analysis-failures", {
          params: { path: { name: project }, query },
          signal,
        }),
      ),
  });
  if (failures.length === 0) return null;
  const places = new Set(
    failures.map(({ machine, benchmark, error }) => {
      const place = [benchmark, machine].filter(Boolean).join(" on ");
      return `${place || "the project"} (${error})`;
    }),
  );
  const others = places.size - MAX_NAMED;
  return (
    <p className="notice bad" role="alert">
      The analysis failed for {[...places].slice(0, MAX_NAMED).join(", ")}
      {others > 0 && ` and ${counted(others, "other")}`}, so alerts may be missing or out of date
      there. The worker’s log has the cause. The next upload, or a restart, tries again.
    </p>
  );
}
