import { expect, test } from "vitest";
import { aChange, aHistoryPoint } from "../../testing/examples";
import { segmentsOf, marksOf, measuredCommits } from "./data";

const COMMITS = ["a", "b", "c", "d", "e", "f"];

test("histories with different gaps merge in git's order", () => {
  const sparse = [aHistoryPoint("z", 2), aHistoryPoint("a", 10)];
  const other = [aHistoryPoint("m", 9), aHistoryPoint("a", 10)];
  expect(measuredCommits([sparse, other]).map(({ commit }) => commit)).toEqual(["z", "m", "a"]);
});

test("an alert's changes at one commit share a mark, and one off the axis has none", () => {
  const changes = ["e", "c", "e", "gone"].map((bad_commit) => aChange({ bad_commit }));
  const marks = marksOf(changes, COMMITS).map((mark) => [mark.index, mark.changes.length]);
  expect(marks).toEqual([
    [2, 1],
    [4, 2],
  ]);
});

test("segments stop at the neighbouring changes", () => {
  const [first, second] = [aChange({ bad_commit: "c" }), aChange({ bad_commit: "e" })];
  const marks = marksOf([first, second], COMMITS);
  expect(segmentsOf(first, marks, COMMITS)).toEqual([
    { side: "before", value: 1, isUpper: false, from: 0, to: 1 },
    { side: "after", value: 2, isUpper: true, from: 2, to: 3 },
  ]);
  expect(segmentsOf(second, marks, COMMITS)).toMatchObject([
    { from: 2, to: 3 },
    { from: 4, to: 5 },
  ]);
});
