import { SignIn } from "../session/SignIn";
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
  const error = query.error instanceof Error ? query.error : new Error(String(query.error));
  if (error instanceof ApiError && [401, 403].includes(error.status)) {
    return (
      <div className="notice" role="alert">
        <p>To see {what}, sign in with a role in this project.</p>
        <SignIn />
      </div>
    );
  }
  return (
    <p className="notice bad" role="alert">
      Could not load {what}: {error.message}.{" "}
      {error instanceof ApiError && error.isRefusal ? (
        <>
          Check the URL, or <Link to="/">start from the overview</Link>.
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
