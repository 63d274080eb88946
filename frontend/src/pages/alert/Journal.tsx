import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { api, bodyOf } from "../../api/client";
import { byId, route } from "../../api/hooks";
import type { Alert, AlertEvent, AlertState } from "../../api/types";
import { Form, TextArea } from "../../components/Form";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { STATE_NAMES } from "../../format/alerts";
import { formatMoment } from "../../format/text";
import { alertUrl } from "../../routes";
import { useRole } from "../../session/useSession";
import { useDraft } from "../../components/useDraft";

export function Journal({ alert: { id, project, machine } }: { alert: Alert }) {
  const mayComment = useRole("triage", project, machine);
  const [[text = ""], setDraft] = useDraft<string>("comment");
  return (
    <Section title="Comments and changes">
      <Loaded
        query={route.useQuery("get", "/api/v1/alerts/{id}/events", byId(id))}
        what="the journal"
      >
        {({ items }) =>
          items.length === 0 ? (
            <p className="muted">None yet.</p>
          ) : (
            <ol className="journal">
              {items.map((event, index) => (
                <li key={index} className="written">
                  <span className="muted">{formatMoment(event.at)}</span>{" "}
                  <strong>{event.actor ?? "The service"}</strong> {describeEvent(event, project)}
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
      {mayComment && (
        <Form
          label="A comment"
          verb="Comment"
          adds
          write={(entered) =>
            bodyOf(
              api.POST("/api/v1/alerts/{id}/comments", {
                ...byId(id),
                body: { text: entered("text") },
              }),
            )
          }
          done={() => null}
          onSaved={() => setDraft([])}
        >
          <TextArea
            label="Your comment"
            name="text"
            value={text}
            onChange={({ target }) => setDraft([target.value].filter(Boolean))}
            required
          />
        </Form>
      )}
    </Section>
  );
}

function describeEvent({ action, details }: AlertEvent, project: string): ReactNode {
  const [value, id] = [String(details.new), Number(details.alert)];
  const other = <Link to={alertUrl(project, id)}>alert {id}</Link>;
  switch (action) {
    case "state":
      return `set the state to ${STATE_NAMES[value as AlertState].toLowerCase()}`;
    case "note":
    case "ticket":
      return value ? `set the ${action} to “${value}”` : `removed the ${action} “${details.old}”`;
    case "assignee":
      return value ? `assigned it to ${value}` : `unassigned ${details.old}`;
    case "comment":
      return `wrote: ${details.text}`;
    case "merge":
      return <>merged {other} into this one</>;
    case "merged_into":
      return <>merged it into {other}</>;
    case "unmerge":
    case "unmerged_from":
      return <>undid the merge with {other}</>;
    case "split":
      return <>split off {other}</>;
    case "split_from":
      return <>split it off from {other}</>;
  }
}
