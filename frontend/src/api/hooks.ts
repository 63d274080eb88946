import createHooks from "openapi-react-query";
import type { paths } from "./schema";
import createClient from "openapi-fetch";
import { errorOf } from "./client";

const throwing = createClient<paths>();
throwing.use({
  async onResponse({ response }) {
    if (!response.ok) throw errorOf(response, await response.json().catch(() => undefined));
  },
});

/** A query or a mutation for any route. An error response arrives as an `ApiError`. */
export const route = createHooks(throwing);

export const inProject = <Query = undefined>(name: string, query?: Query) => ({
  params: { path: { name }, query: query as Query },
});

export const byId = (id: number) => ({ params: { path: { id } } });
