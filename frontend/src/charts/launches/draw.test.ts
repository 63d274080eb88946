import fc from "fast-check";
import { expect, test } from "vitest";
import type { Launch } from "../../api/types";
import { CommitNames } from "../../format/commitNames";
import { aSeries, MARKUP, THEME } from "../../testing/examples";
import { thinned } from "./data";
import { drawOutcomes, drawSamples, legendOf } from "./draw";

const aLaunch = (commit: string, samples: number[], fields: Partial<Launch> = {}): Launch => ({
  commit,
  commit_name: null,
  position: 0,
  run_id: `run-${samples.length}`,
  started_at: "2026-03-01T00:00:00Z",
  node_kind: null,
  status: samples.length > 0 ? "ok" : "wrong",
  value: samples[0] ?? null,
  samples,
  disturbed: false,
  oversubscribed: false,
  ...fields,
});
const launches = [aLaunch("old", [1]), aLaunch("new", [2, 8]), aLaunch("new", [])];
const view = { series: aSeries(), launches, commit: "new" };
const names = new CommitNames();

test("each launch has a column, and a failed one a row apart from the timings", () => {
  const { traces, layout } = drawSamples(view, THEME, names);
  expect(traces).toMatchObject([
    { name: "samples", y: [1, 2, 8] },
    { name: "median", x: [0, 2], y: [1, 2] },
    { name: "failed", x: [3], yaxis: "y2", customdata: ["/runs/run-0"] },
  ]);
  expect(layout.shapes).toMatchObject([{ x0: 1 }]);
});

test("without a failure, no empty row covers the slowest samples", () => {
  const { traces } = drawSamples({ ...view, launches: launches.slice(0, 2) }, THEME, names);
  expect(traces.map(({ name }) => name)).toEqual(["samples", "median"]);
});

test("failed launches lie at the bottom of their commit's stack", () => {
  expect(drawOutcomes(view, THEME, names).traces).toMatchObject([
    { name: "passed", x: ["old", "new"], y: [1, 2] },
    { name: "failed", x: ["new"], y: [1] },
  ]);
});

test("kinds of node are in the legend, and reach Plotly as text", () => {
  const nodeKinds = ["usual", MARKUP];
  const mixed = { ...view, nodeKinds, launches: [aLaunch("new", [1], { node_kind: MARKUP })] };
  expect(legendOf(mixed)).toMatchObject([{ name: MARKUP, style: { shape: 1 } }]);
  expect(JSON.stringify(drawSamples(mixed, THEME, names))).not.toMatch(/<a|%\{|&amp;/);
});

test("thinning keeps the extremes and the share of slow samples", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 900 }),
      fc.integer({ min: 1, max: 900 }),
      (fast, slow) => {
        const kept = thinned([...Array<number>(slow).fill(9), ...Array<number>(fast).fill(1)], 100);
        const share = kept.filter((value) => value === 9).length / kept.length;
        expect([kept[0], kept.at(-1), kept.length]).toEqual([1, 9, Math.min(fast + slow, 100)]);
        expect(Math.abs(share - slow / (fast + slow))).toBeLessThan(0.02);
      },
    ),
  );
});
