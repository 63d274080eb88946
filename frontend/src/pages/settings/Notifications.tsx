import { Link } from "react-router-dom";
import { alertUrl, projectUrl } from "../../routes";
import { api, bodyOf } from "../../api/client";
import { byId, inProject, route } from "../../api/hooks";
import { Action, Choice, Form, Input } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { Verdict } from "../../components/Verdict";
import { formatMoment } from "../../format/text";
import { useProject } from "../../shell/useProject";
import { Secret } from "./Secret";

const KINDS = ["email", "slack", "webhook"] as const;
const PRIORITIES = { high: "high only", normal: "high and normal", low: "all" };
const whenOf = (hour: number | null) => (hour === null ? "at once" : `daily at ${hour}:00 UTC`);
const HOURS = Array.from({ length: 24 }, (_, hour) => [String(hour), whenOf(hour)] as const);

export function Notifications() {
  const project = useProject();
  const query = route.useQuery("get", "/api/v1/projects/{name}/destinations", inProject(project));
  return (
    <>
      <p className="muted">
        Each destination is notified once of each new regression or failure of its priorities. There
        is also <a href={`/api/v1${projectUrl(project)}/feed.atom`}>an Atom feed</a>, and{" "}
        <a href={`/api/v1${projectUrl(project)}/badge.svg`}>a badge</a> for a README.
      </p>
      <Loaded query={query} what="the destinations">
        {({ items }) =>
          items.length > 0 && (
            <Table
              label="Destinations"
              stacks
              rows={items}
              columns={[
                { title: "Name", cell: ({ id, name }) => name || `destination ${id}` },
                { title: "Kind", cell: (destination) => destination.kind },
                { title: "To", cell: (destination) => destination.target },
                {
                  title: "Priorities",
                  cell: (destination) => PRIORITIES[destination.lowest_priority],
                },
                { title: "When", cell: (destination) => whenOf(destination.digest_hour) },
                {
                  title: "Last attempt",
                  wraps: true,
                  cell: ({ last_error: error, last_sent_at: sent }) => {
                    if (error)
                      return (
                        <>
                          <Verdict>failed</Verdict> {error}
                        </>
                      );
                    return sent ? formatMoment(sent) : "none yet";
                  },
                },
                {
                  title: "Held",
                  wraps: true,
                  cell: ({ held }) =>
                    held.length === 0
                      ? "nothing"
                      : held.map(({ alert_id: id, reason, until }) => (
                          <div key={id}>
                            <Link to={alertUrl(project, id)}>Alert {id}</Link> {reason}, until{" "}
                            {formatMoment(until)}
                          </div>
                        )),
                },
                {
                  title: "Action",
                  cell: ({ id, name, target }) => (
                    <Action
                      key={id}
                      confirm={`Stop notifying ${name || target}?`}
                      write={() => bodyOf(api.DELETE("/api/v1/destinations/{id}", byId(id)))}
                    >
                      Remove
                    </Action>
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
      <Form
        label="A new destination"
        verb="Add"
        adds

        write={(entered) => {
          const kind = entered("kind") as (typeof KINDS)[number];
          const body = {
            kind,
            name: entered("name"),
            target: entered("target"),
            lowest_priority: entered("priority") as keyof typeof PRIORITIES,
            digest_hour: entered("hour") ? Number(entered("hour")) : null,
          };
          return bodyOf(
            api.POST("/api/v1/projects/{name}/destinations", { ...inProject(project), body }),
          );
        }}
        isSecret={({ secret }) => secret !== null}
        done={({ secret }) =>
          secret ? <Secret of="Its signing secret">{secret}</Secret> : <p>Saved.</p>
        }
      >
        <Choice label="Kind" name="kind" options={KINDS} />
        <Input label="Address or URL" name="target" size={36} required />
        <Input label="Its name" name="name" size={14} placeholder="optional" />
        <Choice
          label="Priorities"
          name="priority"
          options={Object.entries(PRIORITIES)}
          defaultValue="normal"
        />
        <Choice label="When" name="hour" options={[["", whenOf(null)], ...HOURS]} />
      </Form>
    </>
  );
}
