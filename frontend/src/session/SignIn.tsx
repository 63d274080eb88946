import { api, bodyOf } from "../api/client";
import { Form, Input } from "../components/Form";
import { useSession } from "./useSession";

export function SignIn() {
  const hasOpenId = useSession()?.openid;
  return (
    <>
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
        An admin gives out tokens. The first is in <code>admin-token</code>, in the server’s data
        folder.
      </p>
      {hasOpenId && (
        <p>
          <a href="/api/v1/session/openid">Sign in with your organisation</a>
        </p>
      )}
    </>
  );
}
