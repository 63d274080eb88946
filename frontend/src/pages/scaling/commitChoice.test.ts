import { expect, test } from "vitest";
import { aHistoryPoint } from "../../testing/examples";
import { chooseCommits } from "./commitChoice";

const measured = ["ab11", "ab22", "cd33"].map((hash, position) => aHistoryPoint(hash, position));

test.each([
  ["", "cd33", undefined, []],
  ["commit=AB2&base=ab11", "ab22", "ab11", []],
  ["base=cd33", "cd33", undefined, []],
  ["commit=ab&base=ffff", "cd33", undefined, ["ab", "ffff"]],
])("?%s shows %s beside %s", (address, commit, base, unmet) => {
  const choice = chooseCommits(measured, new URLSearchParams(address));
  expect(choice).toMatchObject({ commit, base, unmet });
});
