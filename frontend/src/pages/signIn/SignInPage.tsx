import { Navigate, useSearchParams } from "react-router-dom";
import { SignIn } from "../../session/SignIn";
import { useSession } from "../../session/useSession";
import { PageTitle } from "../../shell/PageTitle";
import { Shell } from "../../shell/Shell";

export function SignInPage() {
  const next = useSearchParams()[0].get("next") ?? "";
  if (useSession()?.name)
    return <Navigate to={/^\/(projects|runs)\//.test(next) ? next : "/"} replace />;
  return (
    <Shell>
      <PageTitle>Sign in</PageTitle>
      <SignIn />
    </Shell>
  );
}
