import { api, bodyOf } from "../../api/client";
import { byId, route } from "../../api/hooks";
import type { Role } from "../../api/types";
import { Action, Choice, Form, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { formatMoment } from "../../format/text";
import { ROLES, useRole } from "../../session/useSession";
import { useProject } from "../../shell/useProject";
import { Secret } from "./Secret";
import { hasExpired, questionBeforeRevoking, WHOLE_SERVER } from "./tokens";

const appliesTo = (project: string) => (grant: { project: string | null }) =>
  (grant.project ?? project) === project;

/** Only an admin of the whole server has a choice. */
function ScopeChoice() {
  if (!useRole("admin", null)) return null;
  return <Choice label="For" name="project" options={[["", "this project"], WHOLE_SERVER]} />;
}

export function Tokens() {
  const project = useProject();
  return (
    <>
      <Loaded query={route.useQuery("get", "/api/v1/tokens")} what="the tokens">
        {({ items }) => (
          <Table
            label="Tokens in use"
            stacks
            rows={items.filter(appliesTo(project)).filter((token) => !token.revoked_at)}
            columns={[
              { title: "Name", cell: (token) => token.name },
              { title: "Role", cell: (token) => token.role },
              {
                title: "For",
                cell: (token) => token.machine ?? token.project ?? WHOLE_SERVER,
              },
              {
                title: "Expires",
                cell: (token) => (
                  <>
                    {token.expires_at ? formatMoment(token.expires_at) : "never"}{" "}
                    {hasExpired(token) && <span className="badge bad">expired</span>}
                  </>
                ),
              },
              {
                title: "Action",
                cell: (token) => (
                  <Action
                    key={token.id}
                    confirm={questionBeforeRevoking(token, items)}
                    write={() => bodyOf(api.DELETE("/api/v1/tokens/{id}", byId(token.id)))}
                  >
                    Revoke
                  </Action>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      <Form
        label="A new token"
        verb="Issue"
        adds
        isSecret={() => true}
        write={(entered) => {
          const body = {
            project: entered("project") ? null : project,
            name: entered("name"),
            role: entered("role") as Role,
            machine: entered("machine") || null,
            expires_at: entered("expires_at") ? `${entered("expires_at")}T23:59:59Z` : null,
          };
          return bodyOf(api.POST("/api/v1/tokens", { body }));
        }}
        done={({ name, token }) => <Secret of={`The token “${name}”`}>{token}</Secret>}
      >
        <Input label="Name" name="name" required />
        <Choice label="Role" name="role" options={ROLES} defaultValue="upload" />
        <ScopeChoice />
        <Input label="Only for machine" name="machine" placeholder="any" />
        <Input label="Last day" name="expires_at" type="date" />
      </Form>
    </>
  );
}

export function Members() {
  const project = useProject();
  const members =
    route.useQuery("get", "/api/v1/members").data?.items.filter(appliesTo(project)) ?? [];
  return (
    <>
      <p className="muted">The roles of those who sign in through OpenID Connect.</p>
      {members.length > 0 && (
        <Table
          label="People with a role"
          stacks
          rows={members}
          columns={[
            { title: "Address", cell: (member) => member.email },
            { title: "Role", cell: (member) => member.role },
            { title: "For", cell: (member) => member.project ?? WHOLE_SERVER },
            {
              title: "Action",
              cell: ({ id, email }) => (
                <Action
                  key={id}
                  confirm={`Take this role from ${email}?`}
                  write={() => bodyOf(api.DELETE("/api/v1/members/{id}", byId(id)))}
                >
                  Remove
                </Action>
              ),
            },
          ]}
        />
      )}
      <Form
        label="A person’s role"
        verb="Grant"
        adds
        write={(entered) =>
          bodyOf(
            api.POST("/api/v1/members", {
              body: {
                project: entered("project") ? null : project,
                email: entered("email"),
                role: entered("role") as Role,
              },
            }),
          )
        }
      >
        <Input label="Address or @domain" name="email" required />
        <Choice label="Role" name="role" options={ROLES} />
        <ScopeChoice />
      </Form>
    </>
  );
}
