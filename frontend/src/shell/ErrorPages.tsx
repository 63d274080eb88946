import { Link, useRouteError } from "react-router-dom";
import { PageTitle } from "./PageTitle";
import { Shell } from "./Shell";

export function NotFoundPage() {
  return (
    <Shell>
      <PageTitle>No such page</PageTitle>
      <p>
        Check the URL, or <Link to="/">start from the alerts</Link>.
      </p>
    </Shell>
  );
}

export function CrashPage() {
  const error = useRouteError();
  return (
    <Shell>
      <PageTitle>The dashboard failed</PageTitle>
      <p>Reload the page. If it fails again, report this message with the page’s URL.</p>
      <pre>{String(error)}</pre>
    </Shell>
  );
}
