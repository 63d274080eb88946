import { Outlet } from "react-router-dom";
import { Shell } from "./Shell";
import { useProject } from "./useProject";

export function ProjectShell() {
  return (
    <Shell project={useProject()}>
      <Outlet />
    </Shell>
  );
}
