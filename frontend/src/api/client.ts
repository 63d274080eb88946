import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export const api = createClient<paths>();

type Problem = components["schemas"]["Problem"];

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly faults: Problem["errors"] = [],
  ) {
    super(message);
  }

  /** A retry would get the same response. */
  get isRefusal(): boolean {
    return this.status >= 400 && this.status < 500;
  }
}

type Answer<Data> = Promise<{ data?: Data; error?: unknown; response: Response }>;

interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function errorOf(response: Response, body: unknown): ApiError {
  // A proxy's error page is not a problem+json document.
  const isProblem = typeof body === "object" && body !== null && "detail" in body;
  if (!isProblem) return new ApiError(response.status, `HTTP ${response.status}`);
  const { detail, errors } = body as Problem;
  return new ApiError(response.status, detail, errors);
}

export const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof ApiError && statuses.includes(error.status);

export async function bodyOf<Data>(answer: Answer<Data>): Promise<Data> {
  const { data, error, response } = await answer;
  if (response.ok) return data as Data;
  throw errorOf(response, error);
}

export async function allPages<Item>(
  getPage: (paging: { limit: number; cursor?: string }) => Answer<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await bodyOf(getPage({ limit: 5000, cursor }));
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
  return items;
}
