import type { ReactNode } from "react";
import { useParams } from "react-router-dom";
import { shellWord } from "../format/text";

export function EmptyState({ children }: { children: ReactNode }) {
  const { project } = useParams();
  const option = project ? `--project ${shellWord(project)} ` : "";
  return (
    <div className="empty">
      <p>{children}</p>
      <p>To see a regression found in a sample runtime, run this in the checkout:</p>
      <pre>make demo</pre>
      <p>
        To measure your own runtime, issue a token with the role “upload” in the project’s Settings.
        Set <code>PGASWATCH_TOKEN</code> to it and <code>PGASWATCH_URL</code> to {location.origin},
        then run:
      </p>
      <pre>{`pgaswatch init ${option}CHECKOUT\npgaswatch agent --config pgaswatch.toml --once`}</pre>
      <p>Import results that you already have with:</p>
      <pre>pgaswatch import {option}FILE</pre>
    </div>
  );
}
