import { expect, test } from "vitest";
import { allPages, bodyOf } from "./client";

test("a list is read to its last page", async () => {
  const items = await allPages(async ({ cursor = "0" }) => ({
    data: { items: [cursor], next: cursor === "2" ? null : String(Number(cursor) + 1) },
    response: new Response(),
  }));
  expect(items).toEqual(["0", "1", "2"]);
});

test.each([
  [404, { detail: "id: there is no alert 9" }, "id: there is no alert 9", true],
  [502, "<html>Bad Gateway</html>", "HTTP 502", false],
])("an answer of %d becomes an error", async (status, error, message, isRefusal) => {
  const answer = Promise.resolve({ error, response: new Response(null, { status }) });
  await expect(bodyOf(answer)).rejects.toMatchObject({ message, isRefusal });
});
