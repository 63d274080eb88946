import { api, bodyOf } from "../../api/client";
import { byId, route } from "../../api/hooks";
import type { Role } from "../../api/types";
import { Action, Choice, Form, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { formatMoment } from "../../format/text";
import { ROLES } from "../../session/useSession";
import { useProject } from "../../shell/useProject";
import { Secret } from "./Secret";

const appliesTo = (project: string) => (grant: { project: string | null }) =>
  (grant.project ?? project) === project;

export function Tokens() {
  const project = useProject();
  return (
    <>
      <Loaded query={route.useQuery("get", "/api/v1/tokens")} what="the tokens">
        {({ items }) => (
          <Table
            label="Tokens in use"
            rows={items.filter(appliesTo(project)).filter((token) => !token.revoked_at)}
            columns={[
              { title: "Name", cell: (token) => token.name },
              { title: "Role", cell: (token) => token.role },
              {
                title: "For",
                cell: (token) => token.machine ?? token.project ?? "the whole server",
              },
              {
                title: "Expires",
                cell: (token) => (token.expires_at ? formatMoment(token.expires_at) : "never"),
              },
              {
                title: "Action",
                // A token for the whole server is not this project's to revoke with a stray click.
                cell: ({ id, project }) =>
                  project && (
                    <Action write={() => bodyOf(api.DELETE("/api/v1/tokens/{id}", byId(id)))}>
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
        write={(entered) => {
          const body = {
            project,
            name: entered("name"),
            role: entered("role") as Role,
            machine: entered("machine") || null,
            expires_at: entered("expires") ? `${entered("expires")}T23:59:59Z` : null,
          };
          return bodyOf(api.POST("/api/v1/tokens", { body }));
        }}
        done={({ token }) => <Secret>{token}</Secret>}
      >
        <Input label="Name" name="name" required />
        <Choice label="Role" name="role" options={ROLES} defaultValue="upload" />
        <Input label="Only for machine" name="machine" placeholder="any" />
        <Input label="Last day" name="expires" type="date" />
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
          rows={members}
          columns={[
            { title: "Address", cell: (member) => member.email },
            { title: "Role", cell: (member) => member.role },
            { title: "For", cell: (member) => member.project ?? "the whole server" },
            {
              title: "Action",
              cell: ({ id, project }) =>
                project && (
                  <Action write={() => bodyOf(api.DELETE("/api/v1/members/{id}", byId(id)))}>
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
        write={(entered) =>
          bodyOf(
            api.POST("/api/v1/members", {
              body: { project, email: entered("email"), role: entered("role") as Role },
            }),
          )
        }
      >
        <Input label="Address or @domain" name="email" required />
        <Choice label="Role" name="role" options={ROLES} />
      </Form>
    </>
  );
}
