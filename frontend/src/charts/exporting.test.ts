import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { csvOf } from "./exporting";

test("a name comes back from the CSV as it was, unless a spreadsheet would run it", () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (name) => {
      const csv = csvOf(
        [
          ["series", "ranks"],
          [name, 1],
        ],
        { ranks: 9, offset: -2 },
      );

      const [, row] = Papa.parse<string[]>(csv, { delimiter: "," }).data;
      expect(row).toEqual([/^[=+\-@]/.test(name) ? `'${name}` : name, "1", "-2"]);
    }),
  );
});
