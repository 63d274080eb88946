import { useQuery } from "@tanstack/react-query";
import { Navigate } from "react-router-dom";
import { projectsQuery } from "../../api/projects";
import { EmptyState } from "../../components/EmptyState";
import { Loaded } from "../../components/Loaded";
import { NewProject } from "../../components/NewProject";
import { projectUrl } from "../../routes";
import { SignIn } from "../../session/SignIn";
import { useRole } from "../../session/useSession";
import { PageTitle } from "../../shell/PageTitle";
import { Shell } from "../../shell/Shell";

export function HomePage() {
  const projects = useQuery({ ...projectsQuery, refetchInterval: 5_000 });
  return (
    <Shell>
      <Loaded query={projects} what="the projects">
        {([first]) => (first ? <Navigate to={projectUrl(first.name)} replace /> : <NoProjects />)}
      </Loaded>
    </Shell>
  );
}

function NoProjects() {
  const ownsTheServer = useRole("admin", null);
  if (ownsTheServer === undefined) return null;
  return ownsTheServer ? (
    <>
      <PageTitle>Create the first project</PageTitle>
      <NewProject />
      <EmptyState>A project is one runtime and its history.</EmptyState>
    </>
  ) : (
    <>
      <PageTitle>No public projects</PageTitle>
      <p>Sign in to see your private projects or, as the server’s admin, to create one.</p>
      <SignIn />
    </>
  );
}
