import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { byId, inProject } from "../api/hooks";
import { machinesQuery, notesQuery } from "../api/machines";
import { formatMoment } from "../format/text";
import { useMayTriage } from "../session/useSession";
import { useProject } from "../shell/useProject";
import { Action, Choice, Form, Input } from "./Form";
import { Loaded } from "./Loaded";
import { Table } from "./Table";

/** Of one machine, or of all. */
export function MachineNotes({ machine }: { machine?: string }) {
  const project = useProject();
  const mayTriage = useMayTriage(project);
  const machines = [
    ...new Set(useQuery(machinesQuery(project)).data?.map((place) => place.machine)),
  ].filter(mayTriage);
  const mayWrite = machine ? mayTriage(machine) : machines.length > 0;
  return (
    <>
      <p className="muted">
        A note such as “firmware updated” is drawn on the machine’s histories, and shown beside its
        alerts from that time.
        {!mayTriage(machine ?? machines[0]) && " Writing one needs the role “triage”."}
      </p>
      <Loaded query={useQuery(notesQuery(project, { machine }))} what="the notes">
        {(notes) =>
          notes.length > 0 && (
            <Table
              label="Notes, newest first"
              stacks
              rows={notes}
              columns={[
                { title: "When", cell: (note) => formatMoment(note.at) },
                { title: "Machine", cell: (note) => note.machine },
                { title: "Note", wraps: true, cell: (note) => note.text },
                { title: "By", cell: (note) => note.actor },
                {
                  title: "Action",
                  cell: ({ id, text, machine: own }) =>
                    mayTriage(own) && (
                      <Action
                        key={id}
                        confirm={`Remove the note “${text}”?`}
                        write={() => bodyOf(api.DELETE("/api/v1/notes/{id}", byId(id)))}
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
      {mayWrite && (
        <Form
          label="A new note"
          verb="Add the note"
          adds
          write={(entered) => {
            const body = {
              machine: machine ?? entered("machine"),
              at: entered("at") ? `${entered("at")}:00Z` : new Date().toISOString(),
              text: entered("text"),
            };
            return bodyOf(
              api.POST("/api/v1/projects/{name}/notes", { ...inProject(project), body }),
            );
          }}
          done={() => null}
        >
          {!machine && <Choice label="On" name="machine" options={machines} />}
          <Input label="What happened" name="text" size={40} required />
          <Input label="When, in UTC; now if empty" name="at" type="datetime-local" />
        </Form>
      )}
    </>
  );
}
