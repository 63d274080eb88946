import type { Token } from "../../api/types";
import { WAY_BACK_IN } from "../../session/wayBackIn";

export const WHOLE_SERVER = "the whole server";

export const hasExpired = ({ expires_at: end }: Token) =>
  end !== null && new Date(end) <= new Date();

const ownsTheServer = (token: Token) =>
  token.role === "admin" && token.project === null && !token.revoked_at && !hasExpired(token);

export function questionBeforeRevoking(token: Token, all: Token[]): string {
  const question = `Revoke the token “${token.name}” for ${token.project ?? WHOLE_SERVER}? Whoever uses it loses access at once, and this cannot be undone.`;
  const isLast = ownsTheServer(token) && all.filter(ownsTheServer).length === 1;
  return isLast ? `This is the server’s last admin token. ${question} ${WAY_BACK_IN}` : question;
}
