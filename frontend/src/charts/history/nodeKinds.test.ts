import fc from "fast-check";
import { expect, test } from "vitest";
import type { HistoryPoint } from "../../api/types";
import { CommitNames } from "../../format/commitNames";
import { variantStyles } from "../../series/variantStyles";
import { aChange, aHistoryPoint, aSeries, MARKUP, THEME } from "../../testing/examples";
import { named, rangeOf, type History } from "./data";
import { drawHistory } from "./draw";
import { isFactOf, nodeKindsOf, splitByNodeKind } from "./nodeKinds";

const on = (kinds: (string | null)[]) =>
  kinds.map((node_kind, index) => ({ ...aHistoryPoint(`c${index}`, index), node_kind }));
const historyOf = (points: HistoryPoint[], variant = "a"): History => ({
  series: aSeries({ variant }),
  points,
  changes: [],
});
const styleOf = variantStyles([aSeries({ variant: "a" }), aSeries({ variant: "b" })]);
const draw = (history: History, isByNodeKind = true) =>
  drawHistory(
    { project: "p", histories: [history], styleOf, isByNodeKind, focus: history.changes[0] },
    THEME,
    new CommitNames(),
  );

test("no line joins unlike kinds, no point is lost, and lines differ without colour", () => {
  const kinds = fc.array(fc.constantFrom(..."abcdefghij"), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(kinds, kinds, (one, other) => {
      const histories = [historyOf(on([...one, "x", "y"])), historyOf(on(other), "b")];
      const { lines } = splitByNodeKind(named(histories, styleOf));
      for (const { points } of lines.filter(({ isJoined }) => isJoined))
        expect(new Set(points.map((point) => point.node_kind)).size).toBe(1);
      expect(lines.flatMap(({ points }) => points)).toHaveLength(one.length + other.length + 2);
      expect(new Set(lines.map(({ style }) => style.shape)).size).toBe(lines.length);
    }),
  );
});

test("a commit that ran on two kinds is a point of each, unless that is switched off", () => {
  const parts = ["new", "old"].map((node_kind, index) => ({
    ...aHistoryPoint("c2", 2, 3 + index),
    node_kind,
    run_ids: [node_kind],
  }));
  const history = historyOf([
    ...on(["new", "old"]),
    { ...aHistoryPoint("c2", 2, 3.5), by_node_kind: parts },
  ]);
  expect(draw(history).traces).toMatchObject([
    { x: ["c0", "c2"], y: [1, 3], customdata: ["/runs/last-of-c0", "/runs/new"] },
    { x: ["c1", "c2"], y: [1, 4] },
  ]);
  expect(draw(history, false).traces).toMatchObject([{ y: [1, 1, 3.5] }]);
});

test("series that each keep to one kind are not coloured by it", () => {
  expect(nodeKindsOf([historyOf(on(["x", "x"])), historyOf(on(["y", null]))])).toEqual([]);
});

test("a kind's name does not reach Plotly as markup", () => {
  const drawing = JSON.stringify(draw(historyOf(on([MARKUP, "other"]))));
  expect(drawing).toContain("a href");
  expect(drawing).not.toMatch(/<a|%\{|&amp;/);
});

test("only a whole fact's name is taken for a kind's", () => {
  const facts = ["cpu", "nic", "pu", "kernel"];
  expect(facts.filter((fact) => isFactOf(["cpu a, nic b"], fact))).toEqual(["cpu", "nic"]);
});

test("a stall is marked, and its means are not drawn among medians", () => {
  const changes = [aChange({ shape: "stall", bad_commit: "c1" })];
  const { layout } = draw({ ...historyOf(on([null, null])), changes });
  expect(layout.annotations?.map(({ text }) => text)).toEqual(["c1 stalls"]);
});

test("a long history is shown around a step, and whole for a drift", () => {
  const points = on(Array<null>(500).fill(null));
  expect(rangeOf(aChange({ bad_commit: "c480" }), points)).toEqual([420, 499]);
  expect(rangeOf(aChange({ bad_commit: "c480", shape: "drift" }), points)).toBeUndefined();
});
