import { api, bodyOf } from "../../api/client";
import { route } from "../../api/hooks";
import type { Run } from "../../api/types";
import { Action, Form, Input } from "../../components/Form";
import { formatMoment } from "../../format/text";
import { useRole } from "../../session/useSession";

const ROUTE = "/api/v1/runs/{id}/retraction";

/** Says that the run is retracted, or offers to retract it. */
export function Retraction({ run }: { run: Run }) {
  const ofRun = { params: { path: { id: run.id } } };
  const retraction = route.useQuery("get", ROUTE, ofRun).data;
  const mayCorrect = useRole("triage", run.project, run.machine);
  if (retraction) {
    return (
      <div className="notice" role="status">
        This run counts nowhere. {retraction.actor} retracted it on{" "}
        {formatMoment(retraction.created_at)}: “{retraction.reason}”{" "}
        {mayCorrect && (
          <Action write={() => bodyOf(api.DELETE(ROUTE, ofRun))}>Count it again</Action>
        )}
      </div>
    );
  }
  if (retraction === undefined || !mayCorrect) return null;
  return (
    <details>
      <summary>Retract this run</summary>
      <Form
        label="A retraction"
        verb="Retract"
        write={(entered) =>
          bodyOf(api.POST(ROUTE, { ...ofRun, body: { reason: entered("reason") } }))
        }
      >
        <Input label="Why it should not count" name="reason" size={40} required />
      </Form>
    </details>
  );
}
