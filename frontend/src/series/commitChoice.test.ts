import { expect, test } from "vitest";
import { chooseCommits } from "./commitChoice";

const measured = ["cd33", "ab22", "ab11"].map((hash) => ({ hash, subject: "" }));

test.each([
  ["", "cd33", undefined, []],
  ["commit=AB2&base=ab11", "ab22", "ab11", []],
  ["base=cd33", "cd33", undefined, []],
  ["commit=ab&base=ffff", "cd33", undefined, ["ab", "ffff"]],
])("?%s shows %s beside %s", (address, commit, base, unmet) => {
  const choice = chooseCommits(measured, new URLSearchParams(address));
  expect(choice).toMatchObject({ commit, base, unmet });
});
