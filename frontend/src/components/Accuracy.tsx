import { inProject, route } from "../api/hooks";
import { counted } from "../format/text";
import { describePlace } from "../series/identity";
import { Facts } from "./Facts";
import { Loaded } from "./Loaded";

/** Launches of unchanged code are a test with a known answer. */
export function Accuracy({ project }: { project: string }) {
  const query = route.useQuery("get", "/api/v1/projects/{name}/accuracy", inProject(project));
  return (
    <Loaded query={query} what="the error rates">
      {({ items }) =>
        items.length === 0 ? (
          <p className="muted">They appear after a few commits.</p>
        ) : (
          <Facts
            facts={items.map((place) => [
              describePlace(place),
              <>
                {place.trials === 0
                  ? "No unchanged code has been launched yet."
                  : `${counted(place.false_alarms, "false alarm")} in ${counted(place.trials, "commit")} with unchanged code.`}{" "}
                {place.families.length > 0 &&
                  `Smallest change that shows: ${place.families
                    .map(({ benchmark, detectable_size: size }) => `${benchmark} ${size}`)
                    .join(", ")}.`}
              </>,
            ])}
          />
        )
      }
    </Loaded>
  );
}
