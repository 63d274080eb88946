import { expect, test } from "vitest";
import { variantStyles } from "../../series/variantStyles";
import { aChange, aHistoryPoint, aSeries, MARKUP, THEME } from "../../testing/examples";
import { drawHistory, type HistoryView } from "./draw";
import { CommitNames } from "../../format/commitNames";

function draw({ unit = "s", after = 2e-6 }) {
  const series = aSeries({ unit, variant: MARKUP });
  const points = [
    { ...aHistoryPoint("0012345999", 0, 1e-6), low: 0.75e-6, high: 1.5e-6 },
    { ...aHistoryPoint("1234e56999", 1, after), subject: MARKUP },
  ];
  const focus = aChange({ alert_id: 7, bad_commit: "1234e56999", before: 1e-6, after });
  const styleOf = variantStyles([series]);
  const history = { series, points, changes: [focus] };
  return drawHistory(
    { project: "p", histories: [history], styleOf, focus },
    THEME,
    new CommitNames(),
  );
}

test("the mark names the commit, stands at its place and leads to the alert", () => {
  const { layout } = draw({});
  expect(layout.xaxis).toMatchObject({ type: "category", labelalias: { "1234e56999": "1234e56" } });
  expect(layout.annotations?.[0]).toMatchObject({
    text: expect.stringContaining("1234e56 2× slower"),
    x: 1,
    name: "/projects/p/alerts/7",
  });
});

test("values, spreads and segments share the axis' unit", () => {
  const { traces, layout } = draw({});
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value));
  expect(traces[0]).toMatchObject({
    y: near(1, 2),
    error_y: { array: near(0.5, 0), arrayminus: near(0.25, 0) },
    customdata: ["/runs/last-of-0012345999", "/runs/last-of-1234e56999"],
  });
  expect(layout.shapes?.slice(1).map((shape) => shape.y0)).toEqual(near(1, 2));
});

test("on a log axis a segment's label is placed by its exponent", () => {
  const { layout } = draw({ after: 1e-4 });
  expect(layout.shapes?.at(-1)?.y0).toBeCloseTo(100);
  expect(layout.annotations?.at(-1)?.y).toBeCloseTo(2);
});

test("no subject, variant or unit reaches Plotly as markup", () => {
  const drawing = JSON.stringify(draw({ unit: MARKUP }));
  expect(drawing).toContain("a href");
  expect(drawing).not.toMatch(/<a|%\{|&amp;/);
});

function drawTwo(view: Partial<HistoryView>) {
  const points = ["a", "b", "c"].map((commit, position) => aHistoryPoint(commit, position));
  const failures = ["d", "e"].map((commit, index) => ({
    commit,
    commit_name: null,
    position: 3 + index,
    status: "wrong" as const,
    run_id: commit,
  }));
  const histories: HistoryView["histories"] = [
    { series: aSeries(), points, changes: [] },
    { series: aSeries({ variant: "second" }), points, changes: [], failures },
  ];
  return drawHistory(
    { project: "p", histories, styleOf: variantStyles([]), ...view },
    THEME,
    new CommitNames(),
  );
}

test("every variant's failures are marked, each at a commit of its own", () => {
  const { layout } = drawTwo({});
  expect(layout.xaxis?.categoryarray).toEqual(["a", "b", "c", "d", "e"]);
  expect(layout.annotations).toMatchObject([
    { text: "×", x: 3, hovertext: expect.stringContaining("second: wrong") },
    { text: "×", x: 4, name: "/runs/e" },
  ]);
});

test("the marks along the bottom have a band below all values", () => {
  const annotations = [{ kind: "same code" as const, position: 1.5, label: "=", details: [] }];
  const [one, two] = [[], annotations].map(
    (each) => drawTwo({ annotations: each }).layout.yaxis?.domain?.[0],
  );
  expect(draw({}).layout.yaxis?.domain).toEqual([0, 1]);
  expect(one).toBeGreaterThan(0);
  expect(two).toBeCloseTo(2 * (one ?? 0));
});

test("a zoomed chart's CSV has the commits in view", () => {
  expect(
    drawTwo({ range: [1, 2] })
      .rows()
      .map((row) => row[1]),
  ).toEqual(["commit", "b", "c", "b", "c"]);
});

test("a picked point is ringed", () => {
  expect(drawTwo({}).traces).toHaveLength(2);
  expect(drawTwo({ pickedRun: "last-of-b" }).traces[2]).toMatchObject({ name: "picked", x: ["b"] });
});
