import { inProject, route } from "../api/hooks";
import { useProject } from "../shell/useProject";
import { CommitName } from "./CommitName";
import { useCommitNames } from "../shell/useCommitNames";

/** Links to the commit on its git host, if the project's settings have that URL. */
export function CommitLink({ hash, subject }: { hash: string; subject?: string }) {
  const names = useCommitNames();
  const project = route.useQuery("get", "/api/v1/projects/{name}", inProject(useProject())).data;
  const name = <CommitName hash={hash} subject={subject} />;
  if (!project?.commit_url || names.isLabel(hash)) return name;
  return (
    <a href={project.commit_url.replaceAll("{hash}", hash)} rel="noreferrer">
      {name}
    </a>
  );
}
