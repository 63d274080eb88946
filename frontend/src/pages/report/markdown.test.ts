import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeMarkdown } from "./markdown";

test("escaped text has no markup or line break, and loses only white space", () => {
  const parts = fc.array(fc.constantFrom(..."a \n|*_`<>[]\\&"));
  fc.assert(
    fc.property(parts, (characters) => {
      const text = characters.join("");
      const escaped = escapeMarkdown(text);

      expect(escaped.replace(/\\./g, "")).toMatch(/^[a ]*$/);
      expect(escaped.replace(/\\(.)/g, "$1")).toBe(text.replace(/\s+/g, " "));
    }),
  );
});

test("escaped text pings nobody and links nowhere", () => {
  const text = "@channel #12 https://example.org www.example.org";
  const escaped = escapeMarkdown(text);

  expect(escaped).not.toMatch(/@\w|#\d|:\/\/|www\./);
  expect(escaped.replace(/\u200b/g, "")).toBe(text);
});
