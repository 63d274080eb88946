import { expect, test } from "vitest";
import { CommitNames } from "../format/commitNames";
import { chooseCommits } from "./commitChoice";

const measured = ["cd33", "ab22", "ab11"].map((hash) => ({ hash, subject: "" }));
const names = new CommitNames([{ name: "V4.1", commit: "ab22", is_label: true }]);

test.each([
  ["", "cd33", undefined, []],
  ["commit=AB2&base=ab11", "ab22", "ab11", []],
  ["commit=V4.1&base=4.9-final", "ab22", undefined, ["4.9-final"]],
  ["base=cd33", "cd33", undefined, []],
  ["commit=ab&base=ffff", "cd33", undefined, ["ab", "ffff"]],
])("?%s shows %s beside %s", (urlParams, commit, base, unmatched) => {
  const choice = chooseCommits(measured, new URLSearchParams(urlParams), names);
  expect(choice).toMatchObject({ commit, base, unmatched });
});
