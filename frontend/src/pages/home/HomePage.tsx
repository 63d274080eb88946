import { useQuery } from "@tanstack/react-query";
import { Navigate } from "react-router-dom";
import { projectUrl } from "../../routes";
import { projectsQuery } from "../../api/projects";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { PageTitle } from "../../shell/PageTitle";
import { Shell } from "../../shell/Shell";

export function HomePage() {
  const projects = useQuery({ ...projectsQuery, refetchInterval: 5_000 });
  return (
    <Shell>
      <Loaded query={projects} what="the projects">
        {([first]) =>
          first ? (
            <Navigate to={projectUrl(first.name)} replace />
          ) : (
            <>
              <PageTitle>No projects yet</PageTitle>
              <EmptyState>This page opens the first project as soon as there is one.</EmptyState>
            </>
          )
        }
      </Loaded>
    </Shell>
  );
}
