import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { measuredCommitsQuery } from "../api/series";
import type { Series } from "../api/types";
import { Loaded } from "../components/Loaded";
import { NeverMeasured } from "../components/NeverMeasured";
import { Select } from "../components/Select";
import { useQueryParams } from "../shell/useQueryParams";
import { useProject } from "../shell/useProject";
import { useBranch } from "./BranchPicker";
import { chooseCommits } from "./commitChoice";
import { useCommitNames } from "../shell/useCommitNames";
import type { Group } from "../groupBy";
import { FailureNotes } from "./FailureNotes";

interface Props {
  picked: Group<Series>;
  offersBase?: boolean;
  children: (commit: string, base?: string) => ReactNode;
}

/** Offers the commits that have a value for what is picked, and tells of its failures. */
export function CommitPicker({ picked, offersBase, children }: Props) {
  const [like] = picked;
  const names = useCommitNames();
  const [project, branch] = [useProject(), useBranch()];
  const { urlParams, set } = useQueryParams();
  return (
    <Loaded
      query={useQuery(measuredCommitsQuery(project, like, branch))}
      what="the measured commits"
    >
      {(commits) => {
        const { options, commit, base, unmatched } = chooseCommits(commits, urlParams, names);
        if (commit === undefined) return <NeverMeasured project={project} branch={branch} />;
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
              {offersBase && (
                <Select
                  label="Compare with"
                  options={[{ value: "", label: "none" }, ...others]}
                  value={base ?? ""}
                  onChange={(hash) => set("base", hash ? [hash] : [])}
                />
              )}
            </div>
            {unmatched.length > 0 && (
              <p className="notice" role="status">
                {branch ?? "The main branch"} has no value for this at {unmatched.join(" or ")}. The
                pickers say what is shown instead.
              </p>
            )}
            <FailureNotes picked={picked} commit={commit} isNewest={commit === options[0]?.value} />
            {children(commit, base)}
          </>
        );
      }}
    </Loaded>
  );
}
