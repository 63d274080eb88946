import { Link } from "react-router-dom";
import { failuresAddress } from "../addresses";

export function NeverMeasured({ project }: { project: string }) {
  return (
    <p className="empty">
      No commit of the main branch has a value for this.{" "}
      <Link to={`${failuresAddress(project)}?unsupported=1`}>The failures</Link> may say why.
    </p>
  );
}
