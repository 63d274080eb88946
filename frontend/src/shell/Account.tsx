import { Link, useLocation } from "react-router-dom";
import { api } from "../api/client";
import { Action } from "../components/Form";
import { useSession } from "../session/useSession";

export function Account() {
  const session = useSession();
  const { pathname, search } = useLocation();
  if (!session) return null;
  if (session.name === null) {
    return <Link to={`/sign-in?${new URLSearchParams({ next: pathname + search })}`}>Sign in</Link>;
  }
  // A reload, so that nothing private stays in memory.
  const signOut = () =>
    api.DELETE("/api/v1/session").then(() => {
      sessionStorage.clear();
      location.reload();
    });
  return (
    <span title={`Signed in as ${session.name}`}>
      <Action write={signOut}>Sign out</Action>
    </span>
  );
}
