import type { HistoryPoint } from "../../api/types";
import { compareNaturally } from "../../format/text";
import { groupBy } from "../../groupBy";
import { COLOURS, shapeOf } from "../../series/variantStyles";
import type { LegendEntry } from "../Figure";
import type { Line } from "./data";

const OTHERS = "other kinds of node";
const NEUTRAL = "#808080";

/** A commit that ran on several kinds of node becomes one point for each. */
export const pointsByKind = (points: HistoryPoint[]): HistoryPoint[] =>
  points.flatMap((point) => point.by_node_kind?.map((part) => ({ ...point, ...part })) ?? point);

/** The most frequent first. Empty unless one of the histories has several. */
export function nodeKindsOf(histories: { points: HistoryPoint[] }[]): string[] {
  const each = histories.map(({ points }) =>
    pointsByKind(points).flatMap((point) => point.node_kind ?? []),
  );
  if (each.every((kinds) => new Set(kinds).size < 2)) return [];
  return groupBy(each.flat(), (kind) => kind)
    .sort((a, b) => b.length - a.length || compareNaturally(a[0], b[0]))
    .map(([kind]) => kind);
}

/** A kind's name lists the facts that tell the kinds apart, each before its value. */
export const isFactOf = (kinds: string[], fact: string) =>
  kinds.some((kind) => `, ${kind}`.includes(`, ${fact} `));

/** Once the colours run out, the rarest kinds share the last. No kind has the place -1. */
function palette(all: string[]) {
  const kinds = all.length > COLOURS.length ? [...all.slice(0, COLOURS.length - 1), OTHERS] : all;
  const placeOf = (kind: string | null) =>
    kind === null || kinds.includes(kind) ? kinds.indexOf(kind ?? "") : kinds.indexOf(OTHERS);
  return { kinds, placeOf };
}

/** A kind's name and style, as in the history of one series on `all` kinds. */
export function legendEntryOf(kind: string | null, all: string[]): LegendEntry {
  const { kinds, placeOf } = palette(all);
  const place = placeOf(kind);
  const style = { colour: COLOURS[place] ?? NEUTRAL, shape: Math.max(place, 0) };
  return { name: kinds[place] ?? kind ?? "", style };
}

export interface KindLine extends Line {
  /** False for the rare kinds that share a style, since they have no common level. */
  isJoined?: boolean;
}

/**
 * A line for each series and kind, which colours tell apart. So do symbols, unless several series
 * need those, and then dashes do.
 */
export function splitByNodeKind(lines: Line[]): { lines: KindLine[]; legend: LegendEntry[] } {
  const all = nodeKindsOf(lines);
  if (all.length === 0) return { lines, legend: lines };
  const { kinds, placeOf } = palette(all);
  const styleOf = (place: number, series: number) => ({
    colour: COLOURS[place] ?? NEUTRAL,
    shape: lines.length === 1 ? shapeOf(place, 0) : shapeOf(series, Math.max(place, 0)),
  });
  const split = lines.flatMap((line, series) =>
    groupBy(
      pointsByKind(line.points).map((point) => ({ point, place: placeOf(point.node_kind) })),
      ({ place }) => place,
    ).map((alike) => {
      const [{ place }] = alike;
      return {
        ...line,
        name: [line.name, kinds[place]].filter(Boolean).join(" on "),
        points: alike.map(({ point }) => point),
        style: styleOf(place, series),
        isJoined: kinds[place] !== OTHERS,
      };
    }),
  );
  const ofSeries = lines.flatMap(({ name, points }, series) =>
    points.length > 0 ? { name, style: styleOf(-1, series) } : [],
  );
  const ofKinds = kinds.map((name, place) => ({ name, style: styleOf(place, 0) }));
  return { lines: split, legend: [...ofKinds, ...(lines.length > 1 ? ofSeries : [])] };
}
