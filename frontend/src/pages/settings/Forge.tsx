import { useState } from "react";
import { api, bodyOf } from "../../api/client";
import { useConnection, type Connection } from "../../api/forge";
import { inProject } from "../../api/hooks";
import { Facts } from "../../components/Facts";
import { Action, Choice, Form, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Verdict } from "../../components/Verdict";
import { formatMoment } from "../../format/text";
import { projectUrl } from "../../routes";
import { useProject } from "../../shell/useProject";
import { Secret } from "./Secret";

const KINDS = { github: "GitHub", gitlab: "GitLab", gitea: "Gitea or Forgejo" };
const FIGURES = [
  ["", "post only verdicts"],
  ["yes", "post figures too"],
] as const;

export function Forge() {
  const project = useProject();
  const query = useConnection(project);
  const [secret, setSecret] = useState<string | null>(null);
  return (
    <Loaded query={query} what="the forge">
      {(connection) => (
        <>
          <p className="muted">
            Once connected, <code>/perf</code> from anyone with write access measures a pull
            request, and a confirmed regression is reported on the one that brought it.
          </p>
          {connection && <Connected connection={connection} />}
          {connection && secret && (
            <>
              <p>
                For quicker answers, add a webhook for comments at{" "}
                <code>{`${location.origin}/api/v1${projectUrl(project)}/forge/webhook`}</code>.
              </p>
              <Secret of="Its secret">{secret}</Secret>
            </>
          )}
          <ConnectionForm
            key={`${connection?.url} ${connection?.repository} ${connection?.publishes_figures}`}
            connection={connection}
            onSecret={setSecret}
          />
        </>
      )}
    </Loaded>
  );
}

function Connected({ connection }: { connection: Connection }) {
  const inThis = inProject(useProject());
  const { url, repository, last_error: error, polled_at: polled, runners } = connection;
  return (
    <>
      <Facts
        facts={[
          [
            "Repository",
            <>
              <a href={`${url}/${repository}`} rel="noreferrer">
                {repository}
              </a>
              , {connection.is_public ? "public" : "private"}, as {connection.account}
            </>,
          ],
          [
            "Last poll",
            error ? (
              <>
                <Verdict>failed</Verdict> {error}
              </>
            ) : polled ? (
              formatMoment(polled)
            ) : (
              "none yet"
            ),
          ],
          [
            "Runners",
            runners.join(", ") || (
              <>
                None builds pull requests. Set <code>agent.pull_requests = true</code> in a runner’s
                config.
              </>
            ),
          ],
        ]}
      />
      <Form
        label="Test the connection"
        verb="Test the connection"
        write={() => bodyOf(api.POST("/api/v1/projects/{name}/forge/test", inThis))}
        done={({ account }) => <p>It works: {account} has the access that it needs.</p>}
      >
        <Action
          confirm={`Stop answering on ${repository}, and forget the token?`}
          write={() => bodyOf(api.DELETE("/api/v1/projects/{name}/forge", inThis))}
        >
          Disconnect
        </Action>
      </Form>
    </>
  );
}

interface FormProps {
  connection: Connection | null;
  onSecret: (secret: string) => void;
}

function ConnectionForm({ connection, onSecret }: FormProps) {
  const inThis = inProject(useProject());
  return (
    <Form
      label="The forge"
      verb={connection ? "Update" : "Connect"}
      adds
      write={async (entered) => {
        const body = {
          kind: entered("kind") as keyof typeof KINDS,
          url: entered("url"),
          repository: entered("repository"),
          token: entered("token") || null,
          publishes_figures: entered("publishes_figures") === "yes",
        };
        const saved = await bodyOf(api.PUT("/api/v1/projects/{name}/forge", { ...inThis, body }));
        if (saved.webhook_secret) onSecret(saved.webhook_secret);
      }}
    >
      <Choice
        label="Forge"
        name="kind"
        options={Object.entries(KINDS)}
        defaultValue={connection?.kind}
      />
      <Input
        label="Forge’s URL"
        name="url"
        placeholder="https://github.com"
        defaultValue={connection?.url}
        required
      />
      <Input
        label="Repository"
        name="repository"
        placeholder="OWNER/NAME"
        defaultValue={connection?.repository}
        required
      />
      <Input
        label="Access token"
        name="token"
        type="password"
        autoComplete="new-password"
        placeholder={connection ? "unchanged" : ""}
        required={!connection}
      />
      <Choice
        label="From a private project to a public repository"
        name="publishes_figures"
        options={FIGURES}
        defaultValue={connection?.publishes_figures ? "yes" : ""}
      />
    </Form>
  );
}
