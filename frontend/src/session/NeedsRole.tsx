import type { ReactNode } from "react";
import type { Role } from "../api/types";
import { useProject } from "../shell/useProject";
import { SignIn } from "./SignIn";
import { SOME_MACHINE, useRole, type Reach } from "./useSession";

interface Props {
  least: Role;
  /** Completes "To …". */
  to: string;
  /** By default, the role must hold on all machines. */
  machine?: Reach;
  children: ReactNode;
}

export function NeedsRole({ least, to, machine, children }: Props) {
  const project = useProject();
  const may = useRole(least, project, machine);
  const isLimited = useRole(least, project, SOME_MACHINE);
  if (may === undefined) return null;
  if (may) return children;
  return (
    <>
      <p>
        To {to}, sign in with the role “{least}”
        {isLimited && ` for ${typeof machine === "string" ? machine : "all machines"}`}.
      </p>
      <SignIn />
    </>
  );
}
