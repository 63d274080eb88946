import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../../api/client";
import { inProject } from "../../api/hooks";
import { machinesQuery } from "../../api/machines";
import { Choice, Form, Input } from "../../components/Form";
import { useProject } from "../../shell/useProject";
import { useMayTriage } from "../../session/useSession";

export function RetractionForm() {
  const project = useProject();
  const mayTriage = useMayTriage(project);
  const places = (useQuery(machinesQuery(project)).data ?? []).filter(({ machine }) =>
    mayTriage(machine),
  );
  const all = (field: "machine" | "config") => [...new Set(places.map((place) => place[field]))];
  return (
    <>
      <p className="muted">
        The runs that started between the two times stop counting. A single run is retracted on its
        own page.
      </p>
      <Form
        label="A retraction"
        verb="Retract"
        write={(entered) => {
          const body = {
            machine: entered("machine"),
            config: entered("config") || null,
            start: `${entered("start")}:00Z`,
            // Times are shown to the minute, so the last minute is included whole.
            end: `${entered("end")}:59.999999Z`,
            reason: entered("reason"),
          };
          return bodyOf(
            api.POST("/api/v1/projects/{name}/retractions", { ...inProject(project), body }),
          );
        }}
        done={({ summary }) => <p>Done: {summary}.</p>}
      >
        <Choice label="Machine" name="machine" options={all("machine")} required />
        <Choice label="Config" name="config" options={[["", "all"], ...all("config")]} />
        <Input label="From, in UTC" name="start" type="datetime-local" required />
        <Input label="To, in UTC" name="end" type="datetime-local" required />
        <Input label="Why" name="reason" size={32} required />
      </Form>
    </>
  );
}
