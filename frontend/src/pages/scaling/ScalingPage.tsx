import { useQuery } from "@tanstack/react-query";
import { measuredCommitsQuery } from "../../api/series";
import type { Series } from "../../api/types";
import { ScalingChart } from "../../charts/scaling/ScalingChart";
import { useCurves } from "../../charts/scaling/useCurves";
import { Loaded } from "../../components/Loaded";
import { NeverMeasured } from "../../components/NeverMeasured";
import { Select } from "../../components/Select";
import type { Group } from "../../groupBy";
import { SCALING_FACETS } from "../../series/facets";
import { SeriesPicker } from "../../series/SeriesPicker";
import type { StyleOf } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useAddress } from "../../shell/useAddress";
import { useProject } from "../../shell/useProject";
import { chooseCommits } from "./commitChoice";
import { ScalingTable } from "./ScalingTable";

interface Picked {
  picked: Group<Series>;
  styleOf: StyleOf;
}

export function ScalingPage() {
  return (
    <>
      <PageTitle>Scaling</PageTitle>
      <SeriesPicker facets={SCALING_FACETS}>
        {(picked, styleOf) => <CommitPicker picked={picked} styleOf={styleOf} />}
      </SeriesPicker>
    </>
  );
}

function CommitPicker({ picked, styleOf }: Picked) {
  const project = useProject();
  const { address, set } = useAddress();
  const query = useQuery(measuredCommitsQuery(project, picked[0]));
  return (
    <Loaded query={query} what="the measured commits">
      {(commits) => {
        const { options, commit, base, unmet } = chooseCommits(commits, address);
        if (commit === undefined) {
          return <NeverMeasured project={project} />;
        }
        const others = options.filter((option) => option.value !== commit);
        return (
          <>
            <div className="controls">
              <Select
                label="Commit"
                options={options}
                value={commit}
                onChange={(hash) => set("commit", [hash])}
              />
              <Select
                label="Compare with"
                options={[{ value: "", label: "none" }, ...others]}
                value={base ?? ""}
                onChange={(hash) => set("base", hash ? [hash] : [])}
              />
            </div>
            {unmet.length > 0 && (
              <p className="notice" role="status">
                The main branch has no value for this at {unmet.join(" or ")}. The pickers say what
                is shown instead.
              </p>
            )}
            <Curves picked={picked} styleOf={styleOf} commit={commit} base={base} />
          </>
        );
      }}
    </Loaded>
  );
}

function Curves({ picked, styleOf, commit, base }: Picked & { commit: string; base?: string }) {
  const [like] = picked;
  const variants = new Set(picked.map((series) => series.variant));
  return (
    <Loaded query={useCurves(like, commit, base)} what="the scaling curves">
      {(all) => {
        const curves = all.filter((curve) => variants.has(curve.variant));
        const view = { like, curves, commit, base, styleOf };
        return (
          <>
            <ScalingChart {...view} />
            <ScalingTable {...view} />
          </>
        );
      }}
    </Loaded>
  );
}
