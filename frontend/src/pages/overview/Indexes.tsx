import { Link } from "react-router-dom";
import { useIndexes } from "../../api/indexes";
import { describeBase, slowestFirst } from "../../charts/index/data";
import { FamilyList } from "../../charts/index/FamilyList";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { pageUrl } from "../../routes";
import { describePlace } from "../../series/identity";
import { useCommitNames } from "../../shell/useCommitNames";

const [SLOWEST_SHOWN, FASTEST_SHOWN] = [7, 3];

export function Indexes({ project }: { project: string }) {
  const names = useCommitNames();
  return (
    <Section title="Speed by family">
      <Loaded query={useIndexes(project)} what="the indexes">
        {({ items }) => {
          const places = items.filter(
            ({ families, commits }) => families.length > 0 && commits.length > 1,
          );
          if (places.length === 0)
            return <p className="muted">This needs timings of two commits of the main branch.</p>;
          return places.map((place) => {
            const { machine, config, families } = place;
            const hidden = Math.max(families.length - SLOWEST_SHOWN - FASTEST_SHOWN, 0);
            return (
              <div key={describePlace(place)}>
                <p>
                  <strong>{describePlace(place)}</strong>{" "}
                  <span className="muted">
                    {names.show(place.commits.at(-1) ?? "")} against {describeBase(place, names)}
                  </span>
                </p>
                <FamilyList
                  place={place}
                  families={slowestFirst(families).toSpliced(SLOWEST_SHOWN, hidden)}
                />
                {hidden > 0 && (
                  <Link to={pageUrl({ project, machine, config }, "index")}>
                    Only the slowest and fastest are shown. See all {families.length}
                  </Link>
                )}
              </div>
            );
          });
        }}
      </Loaded>
    </Section>
  );
}
