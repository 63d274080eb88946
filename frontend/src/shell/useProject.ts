import { useParams } from "react-router-dom";

/** Only for pages under `/projects/:project`. */
export function useProject(): string {
  const { project } = useParams();
  if (project === undefined) throw new Error("this URL names no project");
  return project;
}
