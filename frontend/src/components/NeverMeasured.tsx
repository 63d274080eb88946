import { Link } from "react-router-dom";
import { failuresUrl } from "../routes";

export function NeverMeasured({ project, branch }: { project: string; branch?: string }) {
  return (
    <p className="empty">
      No commit of {branch ?? "the main branch"} has a value for this.{" "}
      <Link to={`${failuresUrl(project)}?unsupported=1`}>The failures</Link> may say why.
    </p>
  );
}
