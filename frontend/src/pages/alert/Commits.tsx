import { Link } from "react-router-dom";
import { pageUrl } from "../../routes";
import { inProject, route } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { CommitLink } from "../../components/CommitLink";
import { Loaded } from "../../components/Loaded";
import { useCommitNames } from "../../shell/useCommitNames";

export function Commits({ alert }: { alert: Alert }) {
  const names = useCommitNames();
  const { project, machine, branch, good_commit: good, bad_commit: bad } = alert;
  const [config] = alert.configs;
  const query = route.useQuery(
    "get",
    "/api/v1/projects/{name}/commits/between",
    inProject(project, { good, bad, branch, limit: 12 }),
  );
  return (
    <section className="card">
      <h2>The {names.isLabel(bad) ? "releases" : "commits"} in question</h2>
      <Loaded query={query} what="the commits">
        {({ items, next }) => (
          <ul>
            {items.map((commit) => (
              <li key={commit.hash}>
                <CommitLink {...commit} />
              </li>
            ))}
            {next && <li>and older ones</li>}
            {items.length === 0 && <li>They have left {branch ?? "the main branch"}.</li>}
          </ul>
        )}
      </Loaded>
      <Link
        to={pageUrl({ project, machine, config, branch }, "compare", {
          base: names.label(good),
          head: names.label(bad),
        })}
      >
        Compare all series across them
      </Link>
    </section>
  );
}
