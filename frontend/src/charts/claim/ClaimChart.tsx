import type { Claim, ClaimVerdict, Series } from "../../api/types";
import { formatSpeedup } from "../../format/speedup";
import type { VariantStyle } from "../../series/variantStyles";
import { baseLayout, commitAxis, measuredTrace } from "../drawing";
import { hoverBox } from "../escape";
import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { valueAxis } from "../valueAxis";
import { useCommitNames } from "../../shell/useCommitNames";

interface Props {
  claim: Claim;
  place: Pick<Series, "machine" | "config">;
  verdicts: ClaimVerdict[];
  style: VariantStyle;
}

export function ClaimChart({ claim, place, verdicts, style }: Props) {
  const names = useCommitNames();
  const theme = useTheme();
  const commits = verdicts.map((result) => result.commit);
  const isOfVariants = claim.kind === "variants";
  // The interval of a claim of consistency spans earlier commits, so it is no bar of this one.
  const points = verdicts.map(({ speedup: value, low, high }) => ({
    value,
    low: isOfVariants ? Math.min(low ?? value, value) : value,
    high: isOfVariants ? Math.max(high ?? value, value) : value,
    launches: 1,
    disturbed_launches: 0,
    oversubscribed: false,
  }));

  const unit = isOfVariants ? "× the reference’s speed" : "× the reference";
  const axis = valueAxis({ unit, better: "higher" }, [claim.at_least]);
  const trace = {
    ...measuredTrace(
      claim.subject,
      points,
      isOfVariants ? style : { colour: theme.ink, shape: 0 },
      axis,
    ),
    x: commits,
    hovertext: verdicts.map((result) =>
      hoverBox([names.show(result.commit), formatSpeedup(result), result.verdict]),
    ),
  };
  const line = { color: theme.ink, width: 1, dash: "dash" } as const;
  const bound = {
    type: "line",
    xref: "paper",
    x0: 0,
    x1: 1,
    y0: claim.at_least,
    y1: claim.at_least,
    line,
  } as const;
  return (
    <Figure
      title={
        isOfVariants
          ? `${claim.subject} over ${claim.reference}`
          : `The worst case of ${claim.subject} against ${claim.reference}`
      }
      context={{
        claim: claim.name,
        benchmark: claim.benchmark,
        machine: place.machine,
        config: place.config,
      }}
      hint={`The claim holds above the dashed line, at ${claim.at_least.toFixed(2)}×. ${isOfVariants ? "Error bars are 95% confidence intervals." : "It fails once seven launches in a row are below."}`}
      drawing={{
        rows: () => [
          ["commit", "speed-up", "low", "high", "verdict"],
          ...verdicts.map(({ commit, speedup, low, high, verdict }) => [
            names.revision(commit),
            speedup,
            low,
            high,
            verdict,
          ]),
        ],
        traces: [trace],
        layout: { ...baseLayout(theme, commitAxis(commits, names), axis), shapes: [bound] },
      }}
    />
  );
}
