import { Section } from "../../components/Section";
import { NeedsRole } from "../../session/NeedsRole";
import { PageTitle } from "../../shell/PageTitle";
import { CorrectionList } from "./CorrectionList";
import { JoinOffers } from "./JoinOffers";
import { RenameForm } from "./RenameForm";
import { RetractionForm } from "./RetractionForm";
import { SingleSeries } from "./SingleSeries";
import { SOME_MACHINE } from "../../session/useSession";

export function CorrectionsPage() {
  return (
    <>
      <PageTitle>Corrections</PageTitle>
      <p>
        A correction changes how stored runs count in charts, comparisons and alerts. The runs stay
        as they were sent, and every correction can be undone.
      </p>
      <JoinOffers />
      <CorrectionList />
      <NeedsRole least="triage" to="make or undo a correction" machine={SOME_MACHINE}>
        <Section title="Retract a machine's runs">
          <RetractionForm />
        </Section>
        <Section title="Join a renamed benchmark, variant, metric, machine or config">
          <NeedsRole least="triage" to="join a whole name">
            <RenameForm />
          </NeedsRole>
        </Section>
        <Section title="Correct one series">
          <SingleSeries />
        </Section>
      </NeedsRole>
    </>
  );
}
