import { Outlet } from "react-router-dom";
import { Shell } from "./Shell";
import { useProject } from "./useProject";

export function ProjectShell() {
  const project = useProject();
  return (
    <Shell project={project}>
      {/* So that nothing typed or shown for one project stays on the page of the next. */}
      <Outlet key={project} />
    </Shell>
  );
}
