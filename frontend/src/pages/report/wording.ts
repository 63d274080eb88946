/** The report's text, which the page and its Markdown share. */
import type { Report } from "../../api/types";
import { describeNotCompared } from "../../format/notCompared";
import { formatSpeedup } from "../../format/speedup";
import { clipped, counted, shortHash } from "../../format/text";
import { isBytes } from "../../format/units";
import { describeParams, describeScale } from "../../series/identity";

export type PlaceReport = Report["places"][number];
export type Finding = PlaceReport["findings"][number];
export type ClaimChange = PlaceReport["claims"][number];

const GROUPS = { broke: "Stopped working", regression: "Slower", improvement: "Faster" };

export const nameOf = ({ name, hash }: Report["base"]) => name ?? shortHash(hash);

export const titleOf = ({ base, head }: Report) =>
  `Performance of ${nameOf(head)} against ${nameOf(base)}`;

/** "Slower" would be wrong of memory and size. */
const groupTitles = ({ findings }: PlaceReport) =>
  findings.some(({ largest, median }) => isBytes(largest.unit) || isBytes(median.unit))
    ? { ...GROUPS, regression: "Slower or larger", improvement: "Faster or smaller" }
    : GROUPS;

export const groupsOf = (place: PlaceReport) =>
  Object.entries(groupTitles(place))
    .map(([verdict, title]) => ({
      title,
      findings: place.findings.filter((finding) => finding.verdict === verdict),
    }))
    .filter((group) => group.findings.length > 0);

export function summaryOf(place: PlaceReport, report: Report): string {
  const { broke = 0, regression = 0, improvement = 0, unchanged = 0, unclear = 0 } = place.verdicts;
  const compared = counted(
    broke + regression + improvement + unchanged + unclear,
    "series",
    "series",
  );
  const say = (count: number, what: string) => `${count.toLocaleString("en-US")} ${what}`;
  const counts = [
    say(improvement, `got ${groupTitles(place).improvement.toLowerCase()}`),
    say(regression, `got ${groupTitles(place).regression.toLowerCase()}`),
    broke > 0 && say(broke, "stopped working"),
    say(unchanged, "did not change"),
    unclear > 0 && say(unclear, "could not be told from noise"),
  ];
  const substitutes = (["base", "head"] as const)
    .filter((end) => place[end].hash !== report[end].hash)
    .map(
      (end) =>
        `${nameOf(report[end])} was not measured here, so its ancestor ${nameOf(place[end])} is used.`,
    );
  return [
    Object.keys(place.verdicts).length > 0
      ? `Of ${compared}, ${counts.filter(Boolean).join(", ")}.`
      : "",
    ...substitutes,
    ...place.unlike_machines.map(({ reason }) => reason),
    describeNotCompared(place.not_compared),
  ]
    .join(" ")
    .trim();
}

function changeOf({ verdict, median, largest }: Finding): string {
  if (verdict === "broke") return clipped(largest.message?.trim().split("\n")[0] ?? "", 60);
  const [usual, most] = [median.change ?? "–", largest.change ?? "–"];
  return usual === most ? most : `median ${usual}, up to ${most}`;
}

function largestOf({ largest: { series } }: Finding): string {
  const params = describeParams(series.params);
  return [series.variant !== "default" && series.variant, series.metric, params && `(${params})`]
    .filter(Boolean)
    .join(" ");
}

export const FINDING_COLUMNS: Record<string, (finding: Finding) => string> = {
  Family: (finding) => finding.benchmark,
  Scale: describeScale,
  Series: (finding) => `${finding.series_count} of ${finding.compared_count}`,
  Change: changeOf,
  "Most affected": largestOf,
};

const verdictOf = (judged: ClaimChange["base"]) =>
  judged ? `${judged.verdict}, ${judged.findings[0] ?? formatSpeedup(judged)}` : "not judged";

export const CLAIM_COLUMNS: Record<string, (claim: ClaimChange) => string> = {
  Claim: (claim) => claim.name,
  Before: (claim) => verdictOf(claim.base),
  After: (claim) => verdictOf(claim.head),
};

export const alertsOf = (finding: Finding, { alerts }: Report) =>
  alerts.filter(({ id }) => finding.alerts.includes(id));

export const rangeOf = (alert: Report["alerts"][number]) =>
  `${alert.good_name ?? shortHash(alert.good_commit)}..${alert.bad_name ?? shortHash(alert.bad_commit)}`;
