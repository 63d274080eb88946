import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeLabel } from "./escape";

test("an escaped label holds no markup, and decodes to the text", () => {
  const pieces = fc.constantFrom("<b>", "%{y}", "&amp;", "&#60;", "$x$", "&", ";", "µ", " ");
  fc.assert(
    fc.property(fc.stringOf(pieces), (text) => {
      const label = escapeLabel(text);
      expect(label).not.toMatch(/[<>%$]|&(?!#\d+;)/);
      expect(label.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(text);
    }),
  );
});
