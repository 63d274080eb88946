import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { ApiError } from "../api/client";
import type { Loadable } from "../api/combine";

interface Props<Data> {
  query: Loadable<Data>;
  /** Completes "Loading …". */
  what: string;
  children: (data: Data) => ReactNode;
}

export function Loaded<Data>({ query, what, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (query.error === null) {
    return (
      <p className="loading" role="status">
        Loading {what}…
      </p>
    );
  }
  return (
    <p className="notice bad" role="alert">
      Could not load {what}: {query.error.message}.{" "}
      {query.error instanceof ApiError && query.error.isRefusal ? (
        <>
          Check the address, or <Link to="/">start from the alerts</Link>.
        </>
      ) : (
        <>
          Check that the server is running (<code>pgaswatch up</code>).{" "}
          <button onClick={() => query.refetch()}>Try again</button>
        </>
      )}
    </p>
  );
}
