import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { forgetAllButTheSession, sessionQuery } from "../api/queryClient";

const CHECK_MS = 10_000;

/** Says when the page can no longer be trusted: the sign-in has ended, or the server is gone. */
export function SessionNotice() {
  const { data: session, isRefetchError } = useQuery({
    ...sessionQuery,
    refetchInterval: CHECK_MS,
  });
  const [wasSignedIn, setWasSignedIn] = useState(false);
  if (session?.name && !wasSignedIn) setWasSignedIn(true);
  const hasEnded = wasSignedIn && session?.name === null;
  useEffect(() => {
    if (hasEnded) void forgetAllButTheSession();
  }, [hasEnded]);

  if (!isRefetchError && !hasEnded) return null;
  return (
    <p className="notice bad" role="alert">
      {isRefetchError
        ? "The server does not answer, so this page may be out of date."
        : "You are signed out: the sign-in has ended, or its token was revoked or has expired."}
    </p>
  );
}
