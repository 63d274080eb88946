import { useIndexes } from "../../api/indexes";
import type { MachineIndexes } from "../../api/types";
import { describeBase, slowestFirst } from "../../charts/index/data";
import { FamilyList } from "../../charts/index/FamilyList";
import { IndexChart } from "../../charts/index/IndexChart";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { describePlace } from "../../series/identity";
import { PageTitle } from "../../shell/PageTitle";
import { useCommitNames } from "../../shell/useCommitNames";
import { useProject } from "../../shell/useProject";
import { useQueryParams } from "../../shell/useQueryParams";
import { Contributions } from "./Contributions";

export function IndexPage() {
  const { urlParams } = useQueryParams();
  const isRequested = (place: MachineIndexes) =>
    (["machine", "config"] as const).every((field) =>
      [null, place[field]].includes(urlParams.get(field)),
    );
  return (
    <Loaded query={useIndexes(useProject())} what="the indexes">
      {({ items }) => {
        const place = items.find(isRequested);
        return place ? (
          <Families place={place} benchmark={urlParams.get("benchmark")} />
        ) : (
          <PageTitle>No such machine has a run on the main branch</PageTitle>
        );
      }}
    </Loaded>
  );
}

function Families({ place, benchmark }: { place: MachineIndexes; benchmark: string | null }) {
  const names = useCommitNames();
  const family = place.families.find((candidate) => candidate.benchmark === benchmark);
  return (
    <>
      <PageTitle>{`Speed on ${describePlace(place)} against ${describeBase(place, names)}`}</PageTitle>
      {benchmark && !family && <p className="notice">{benchmark} has no recent timing here.</p>}
      {family && (
        <>
          <IndexChart place={place} family={family} />
          <Contributions place={place} family={family} />
        </>
      )}
      <Section title="All families, the slowest first">
        <FamilyList place={place} families={slowestFirst(place.families)} />
      </Section>
    </>
  );
}
