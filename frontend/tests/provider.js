// A certified OpenID provider on loopback, which signs in one account without asking.
import { createServer } from "node:http";
import { argv, stdout } from "node:process";
import Provider from "oidc-provider";

const [port, callback, email] = argv.slice(2);

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "dashboard", client_secret: "client-secret", redirect_uris: [callback] }],
  claims: { email: ["email", "email_verified"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email, email_verified: true }),
  }),
  // Its own pages would load fonts from another host.
  features: { devInteractions: { enabled: false } },
  renderError: (context, error) => void (context.body = error),
});

async function signInAndConsent(request, response) {
  const grant = new provider.Grant({ accountId: "maintainer", clientId: "dashboard" });
  grant.addOIDCScope("openid email");
  const result = { login: { accountId: "maintainer" }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

const answer = provider.callback();
createServer((request, response) =>
  (request.url.startsWith("/interaction/") ? signInAndConsent : answer)(request, response),
).listen(Number(port), "127.0.0.1", () => stdout.write("listening\n"));
