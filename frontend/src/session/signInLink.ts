import { api } from "../api/client";

const PREFIX = "#sign-in=";
const hasLink = () => location.hash.startsWith(PREFIX);

// Taken when this module loads, so that the router never sees the secret.
const secret = hasLink() ? location.hash.slice(PREFIX.length) : null;
if (secret !== null) history.replaceState(null, "", location.pathname + location.search);
// A link to the page that is open already loads nothing by itself.
addEventListener("hashchange", () => hasLink() && location.reload());

export const signInLink = { wasRefused: false };

/** Exchanges the secret in the link that `pgaswatch up` printed for a session. */
export async function signInByLink(): Promise<void> {
  if (secret === null) return;
  const answer = await api.POST("/api/v1/session", { body: { token: secret } }).catch(() => null);
  signInLink.wasRefused = answer?.response.status === 401;
}
