import { MutationCache, QueryCache, QueryClient, type Query } from "@tanstack/react-query";
import { ApiError, hasStatus } from "./client";
import { route } from "./hooks";

const REFRESH_MS = 30_000;
/** For what is costly to compute. */
export const SLOW_REFRESH_MS = 120_000;

export const sessionQuery = route.queryOptions("get", "/api/v1/session");

const isDenial = (error: unknown) => hasStatus(error, 401, 403, 404);

/** Asking again after a denial would clear the sign-in form that stands in its place. */
export const unlessDenied = (milliseconds: number) => (query: { state: { error: unknown } }) =>
  !isDenial(query.state.error) && milliseconds;

function checkSession(error: Error) {
  if (hasStatus(error, 401))
    void queryClient.invalidateQueries({ queryKey: sessionQuery.queryKey });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, query) {
      // An earlier answer would otherwise stay on the page.
      if (isDenial(error)) query.setState({ data: undefined });
      checkSession(error);
    },
  }),
  mutationCache: new MutationCache({ onError: checkSession }),
  defaultOptions: {
    queries: {
      staleTime: REFRESH_MS,
      refetchInterval: unlessDenied(REFRESH_MS),
      // The server may be on this very computer, so the browser's "offline" says nothing.
      networkMode: "always",
      retry: (failures, error) => failures < 1 && !(error instanceof ApiError && error.isRefusal),
    },
    mutations: { networkMode: "always" },
  },
});

export const forgetAllButTheSession = () =>
  queryClient.resetQueries({
    predicate: ({ queryKey }: Query) => queryKey[1] !== "/api/v1/session",
  });
