import type { Report } from "../../api/types";
import { describePlace } from "../../series/identity";
import {
  alertsOf,
  CLAIM_COLUMNS,
  FINDING_COLUMNS,
  groupsOf,
  rangeOf,
  summaryOf,
  titleOf,
  type Finding,
} from "./wording";

// Forges and chats look for these after reading the Markdown, so a backslash does not stop them.
const MENTION_OR_LINK = /@|#(?=\w)|:(?=\/\/)|\bwww(?=\.)|\b(?:mailto|tel|xmpp):|\bGH(?=-\d)/gi;

/** Keeps a name or a commit's subject as text, on one line and in one cell. */
export const escapeMarkdown = (text: string) =>
  text
    .replace(/\s+/g, " ")
    .replace(MENTION_OR_LINK, "$&\u200b")
    .replace(/[\\`*_[\]<>|&~$]/g, "\\$&");

function table<Row>(columns: Record<string, (row: Row) => string>, rows: Row[]): string {
  const line = (cells: string[]) => `| ${cells.map(escapeMarkdown).join(" | ")} |`;
  const titles = Object.keys(columns);
  const body = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
  return [titles, titles.map(() => "---"), ...body].map(line).join("\n");
}

export function markdownOf(report: Report): string {
  const columns = {
    ...FINDING_COLUMNS,
    "Alerts and commits": (finding: Finding) =>
      alertsOf(finding, report)
        .map((alert) => `alert ${alert.id}, ${rangeOf(alert)}`)
        .join("; ") || "no alert",
  };
  const heading = (level: number, text: string) => `${"#".repeat(level)} ${escapeMarkdown(text)}`;
  const { places, unmeasured, alerts } = report;
  const blocks = [
    heading(2, titleOf(report)),
    ...places.flatMap((place) => [
      heading(3, describePlace(place)),
      escapeMarkdown(summaryOf(place, report)),
      ...groupsOf(place).flatMap(({ title, findings }) => [
        heading(4, title),
        table(columns, findings),
      ]),
      ...(place.claims.length > 0
        ? [heading(4, "Claims"), table(CLAIM_COLUMNS, place.claims)]
        : []),
    ]),
    unmeasured.length > 0 &&
      escapeMarkdown(`Not measured at both: ${unmeasured.map(describePlace).join(", ")}.`),
    alerts.length > 0 && heading(3, "Alerts"),
    alerts
      .map(
        ({ id, machine, summary }) =>
          `- ${escapeMarkdown(`Alert ${id} on ${machine}: ${summary}`)}`,
      )
      .join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
