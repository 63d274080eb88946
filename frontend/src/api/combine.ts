import type { UseQueryResult } from "@tanstack/react-query";

/** As much of a query's result as a view needs to show it, wait for it or ask again. */
export interface Loadable<Data> {
  data: Data | undefined;
  error: unknown;
  refetch: () => unknown;
}

/** For `useQueries`: has data only once every query has. */
export function combine<Data>(results: UseQueryResult<Data>[]): Loadable<Data[]> {
  const data = results.map((result) => result.data);
  const failed = results.filter((result) => result.isError);
  return {
    data: data.every((each) => each !== undefined) ? data : undefined,
    error: failed[0]?.error ?? null,
    refetch: () => Promise.all(failed.map((result) => result.refetch())),
  };
}
