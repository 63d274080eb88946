import fc from "fast-check";
import { expect, test } from "vitest";
import { CommitNames } from "../../format/commitNames";
import { endsWithin, rangeIn } from "./zoom";

const COMMITS = ["aaaa11", "bbbb22", "cccc33", "dddd44"];
const range = (query: string | Record<string, string>) =>
  rangeIn(new URLSearchParams(query), COMMITS, new CommitNames());

test("a zoom between two neighbours shows those two", () => {
  expect(endsWithin([1.2, 1.7], COMMITS)).toEqual({ from: "bbbb22", to: "cccc33" });
});

test("any stretch of the axis gives a range", () => {
  const place = fc.double({ min: -2, max: 6, noNaN: true });
  fc.assert(
    fc.property(place, place, (one, other) => {
      const { from = "", to = "" } = endsWithin(
        [Math.min(one, other), Math.max(one, other)],
        COMMITS,
      );
      expect(range({ from, to })).toEqual([COMMITS.indexOf(from), COMMITS.indexOf(to)]);
    }),
  );
});

test("an end can be a short hash, or be left out", () => {
  expect([range("from=bbbb&to=cccc"), range("to=cccc"), range("")]).toEqual([
    [1, 2],
    [0, 2],
    undefined,
  ]);
});
