import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../../api/client";
import { joinOffersQuery } from "../../api/corrections";
import { byId, inProject } from "../../api/hooks";
import type { JoinOffer } from "../../api/types";
import { Action } from "../../components/Form";
import { Section } from "../../components/Section";
import { Table, type Column } from "../../components/Table";
import { useRole } from "../../session/useSession";
import { useProject } from "../../shell/useProject";

const OFFERS_SHOWN = 20;
const reason = "It stopped as a like one started.";

async function accept(project: string, { rename, series }: JoinOffer) {
  if (rename) {
    const body = { ...rename, reason };
    await bodyOf(api.POST("/api/v1/projects/{name}/renames", { ...inProject(project), body }));
  } else if (series) {
    const body = { series: series.earlier, reason };
    await bodyOf(api.POST("/api/v1/series/{id}/join", { ...byId(series.later), body }));
  }
}

export function JoinOffers() {
  const project = useProject();
  const { data: offers = [] } = useQuery(joinOffersQuery(project));
  const mayJoin = useRole("triage", project);
  if (offers.length === 0) return null;
  const action: Column<JoinOffer> = {
    title: "Action",
    cell: (offer) => (
      <Action key={offer.summary} write={() => accept(project, offer)}>
        Join
      </Action>
    ),
  };
  return (
    <Section title="Likely renames">
      <p className="muted">
        These series stopped as like ones started. Until they are joined, a change at that commit
        raises no alert. Join only what measures the same thing.
      </p>
      <Table
        label="Offered joins"
        stacks
        rows={offers}
        atMost={OFFERS_SHOWN}
        columns={[
          { title: "Offer", wraps: true, cell: (offer) => offer.summary },
          { title: "Series", numeric: true, cell: (offer) => offer.series_count },
          { title: "Commits since", numeric: true, cell: (offer) => offer.commits_since },
          ...(mayJoin ? [action] : []),
        ]}
      />
      {offers.length > OFFERS_SHOWN && (
        <p className="muted">And {offers.length - OFFERS_SHOWN} older ones.</p>
      )}
    </Section>
  );
}
