import type { ReactNode } from "react";
import type { Role } from "../api/types";
import { useProject } from "../shell/useProject";
import { SignIn } from "./SignIn";
import { useRole } from "./useSession";

interface Props {
  least: Role;
  /** Completes "To …". */
  to: string;
  children: ReactNode;
}

export function NeedsRole({ least, to, children }: Props) {
  const may = useRole(least, useProject());
  if (may === undefined) return null;
  if (may) return children;
  return (
    <>
      <p>
        To {to}, sign in with the role “{least}”.
      </p>
      <SignIn />
    </>
  );
}
