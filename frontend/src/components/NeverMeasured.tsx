import { Link } from "react-router-dom";
import { failuresUrl } from "../routes";

export function NeverMeasured({ project }: { project: string }) {
  return (
    <p className="empty">
      No commit of the main branch has a value for this.{" "}
      <Link to={`${failuresUrl(project)}?unsupported=1`}>The failures</Link> may say why.
    </p>
  );
}
