import { Link } from "react-router-dom";
import type { FamilyIndex, MachineIndexes } from "../../api/types";
import { formatNumber } from "../../format/units";
import { pageUrl } from "../../routes";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { Sparkline } from "../sparkline/Sparkline";
import { newestOf, toneOf } from "./data";
import "./families.css";

const COLOURS = { better: "var(--good)", worse: "var(--bad)", muted: "var(--accent)" };
// So that noise does not fill the height.
const LEAST_RANGE = [0.95, 1.05];

export function FamilyList({
  place,
  families,
}: {
  place: MachineIndexes;
  families: FamilyIndex[];
}) {
  const [project, names] = [useProject(), useCommitNames()];
  const { machine, config, commits } = place;
  return (
    <ul className="families">
      {families.map((family) => {
        const { benchmark, base, values, held_count: held, series_count: count } = family;
        const index = newestOf(family);
        // A family that fails now must not look healthy.
        const tone = held === count ? "muted" : toneOf(index);
        const untilBase = values.slice(0, commits.indexOf(base) + 1);
        const lastTimed = commits[values.findLastIndex((value) => value !== null)] ?? base;
        const caveats = [
          base !== place.base && `against ${names.show(base)}`,
          held > 0 && held < count && `${held} of ${count} series last timed earlier`,
          held === count && `last timed at ${names.show(lastTimed)}`,
        ].filter(Boolean);
        return (
          <li key={benchmark}>
            <span>
              <Link to={pageUrl({ project, machine, config }, "index", { benchmark })}>
                {benchmark}
              </Link>
              {caveats.length > 0 && (
                <small className={held > 0 ? "worse" : "muted"}>{caveats.join("; ")}</small>
              )}
            </span>
            <span className="family-value">
              <Sparkline
                values={values.filter((value) => value !== null)}
                step={untilBase.filter((value) => value !== null).length}
                colour={COLOURS[tone]}
                include={LEAST_RANGE}
              />
              <span className={`numeric ${tone}`}>{formatNumber(index)}×</span>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
