import { api, bodyOf } from "../api/client";
import { Form, Input } from "../components/Form";
import { signInLink } from "./signInLink";
import { useSession } from "./useSession";
import { useLocation } from "react-router-dom";
import { WAY_BACK_IN } from "./wayBackIn";

export function SignIn() {
  const { pathname, search } = useLocation();
  const hasOpenId = useSession()?.openid;
  return (
    <>
      {signInLink.wasRefused && (
        <p role="alert">That link has ended. Each start of the service prints a new one.</p>
      )}
      <Form
        label="Sign in"
        verb="Sign in"
        write={(entered) =>
          bodyOf(api.POST("/api/v1/session", { body: { token: entered("token") } }))
        }
        done={() => null}
      >
        <Input label="Token" name="token" type="password" autoComplete="off" required />
      </Form>
      <p className="muted">
        An admin gives out tokens. If the service is your own, open the link that{" "}
        <code>pgaswatch up</code> printed, or use <code>admin-token</code> from its data folder.{" "}
        {WAY_BACK_IN}
      </p>
      {hasOpenId && (
        <p>
          <a href={`/api/v1/session/openid?${new URLSearchParams({ next: pathname + search })}`}>
            Sign in with your organisation
          </a>
        </p>
      )}
    </>
  );
}
