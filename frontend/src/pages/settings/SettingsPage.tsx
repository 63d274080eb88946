import { MachineNotes } from "../../components/MachineNotes";
import { Accuracy } from "../../components/Accuracy";
import { Machines } from "../../components/Machines";
import { NewProject } from "../../components/NewProject";
import { Section } from "../../components/Section";
import { NeedsRole } from "../../session/NeedsRole";
import { SOME_MACHINE, useRole } from "../../session/useSession";
import { PageTitle } from "../../shell/PageTitle";
import { useProject } from "../../shell/useProject";
import { Members, Tokens } from "./Access";
import { DeleteProject } from "./DeleteProject";
import { Forge } from "./Forge";
import { Notifications } from "./Notifications";
import { ProjectForm } from "./ProjectForm";
import { Thresholds } from "./Thresholds";

export function SettingsPage() {
  const project = useProject();
  const [isAdmin, ownsTheServer] = [useRole("admin", project), useRole("admin", null)];
  return (
    <>
      <PageTitle>Settings</PageTitle>
      <NeedsRole least="triage" to="change settings" machine={SOME_MACHINE}>
        <Section title="Project">
          <NeedsRole least="triage" to="change these">
            <ProjectForm />
          </NeedsRole>
        </Section>
        <Section title="Thresholds of single series">
          <Thresholds />
        </Section>
        {isAdmin ? (
          <>
            <Section title="Tokens">
              <Tokens />
            </Section>
            <Section title="People">
              <Members />
            </Section>
            <Section title="Notifications">
              <Notifications />
            </Section>
            <Section title="Forge">
              <Forge />
            </Section>
          </>
        ) : (
          <p className="muted">Only an admin sees the tokens and notifications.</p>
        )}
      </NeedsRole>
      <Section title="Machines">
        <Machines project={project} />
        <MachineNotes />
      </Section>
      <Section title="Error rates">
        <Accuracy project={project} />
      </Section>
      {ownsTheServer && (
        <Section title="A new project">
          <NewProject />
        </Section>
      )}
      {isAdmin && (
        <Section title="Delete this project">
          <DeleteProject />
        </Section>
      )}
    </>
  );
}
