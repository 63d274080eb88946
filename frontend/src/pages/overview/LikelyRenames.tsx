import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router-dom";
import { joinOffersQuery } from "../../api/corrections";
import { counted } from "../../format/text";
import { correctionsUrl } from "../../routes";

// An offer that nobody took leaves the overview by itself.
const RECENT_COMMITS = 30;

/** A rename hides any change at its commit, which could be the reason that there is no alert. */
export function LikelyRenames({ project }: { project: string }) {
  const { data: offers = [] } = useQuery(joinOffersQuery(project));
  const recent = offers.filter((offer) => offer.commits_since <= RECENT_COMMITS);
  const [first] = recent;
  if (!first) return null;
  return (
    <p className="notice" role="status">
      A rename may be hiding a change. <Link to={correctionsUrl(project)}>{first.summary}</Link>
      {recent.length > 1 && `, or see ${counted(recent.length - 1, "other offer")}`}.
    </p>
  );
}
