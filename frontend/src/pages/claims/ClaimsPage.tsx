import { useQuery } from "@tanstack/react-query";
import { inProject, route } from "../../api/hooks";
import { seriesQuery } from "../../api/series";
import type { Claim } from "../../api/types";
import { ClaimChart } from "../../charts/claim/ClaimChart";
import { CommitName } from "../../components/CommitName";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { Table, type Column } from "../../components/Table";
import { Verdict } from "../../components/Verdict";
import { formatSpeedup, LAPSES } from "../../format/speedup";
import { describePlace } from "../../series/identity";
import { variantStyles } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { OwnClaims } from "./OwnClaims";
import { useRef } from "react";

type Latest = Claim["latest"][number];
type Row = { claim: Claim; latest?: Latest };

const WORST_FIRST = ["fails", "undecided", "holds"];

const partsOf = ({ claim }: Row) => claim.description.split(" Paper: ");

const NAME: Column<Row> = {
  title: "Claim",
  wraps: true,
  cell: (row) => (
    <>
      {row.latest ? <button>{row.claim.name}</button> : row.claim.name}
      <div className="muted">{partsOf(row)[0]}</div>
      {row.latest?.findings.map((finding) => (
        <p key={finding}>{finding}</p>
      ))}
    </>
  ),
};
const VARIANT: Column<Row> = { title: "Variant", cell: ({ claim }) => claim.subject };
const VERDICT: Column<Row> = {
  title: "Verdict",
  cell: ({ latest }) => <LatestVerdict latest={latest} />,
};
const JUDGED_AT: Column<Row> = {
  title: "Judged at",
  cell: ({ latest }) => (latest ? <CommitName hash={latest.commit} /> : "–"),
};
const SPEED: Column<Row> = {
  title: "Speed here",
  numeric: true,
  cell: ({ latest }) => (latest ? formatSpeedup(latest) : "–"),
};
const PAPER: Column<Row> = { title: "In the paper", cell: (row) => partsOf(row)[1] ?? "–" };
const PLACE: Column<Row> = {
  title: "On",
  cell: ({ latest }) => (latest ? describePlace(latest) : "–"),
};

export function ClaimsPage() {
  const { urlParams, setAll } = useQueryParams();
  const query = route.useQuery("get", "/api/v1/projects/{name}/claims", inProject(useProject()));
  const chart = useRef<HTMLDivElement>(null);
  function pick({ claim, latest }: Row) {
    if (!latest) return;
    setAll({ claim: claim.name, on: describePlace(latest) });
    chart.current?.focus({ preventScroll: true });
    chart.current?.scrollIntoView({ block: "nearest" });
  }
  return (
    <>
      <PageTitle>Claims</PageTitle>
      <p className="muted">Each compares series of one commit, and is checked at every commit.</p>
      <Loaded query={query} what="the claims">
        {({ items }) => {
          const measured = items
            .flatMap((claim) => claim.latest.map((latest) => ({ claim, latest })))
            .sort(
              (a, b) =>
                WORST_FIRST.indexOf(a.latest.verdict) - WORST_FIRST.indexOf(b.latest.verdict),
            );
          const rows: Row[] = [
            ...measured,
            ...items.filter((claim) => claim.latest.length === 0).map((claim) => ({ claim })),
          ];
          const [name, place] = [urlParams.get("claim"), urlParams.get("on")];
          const shown = measured.find(
            ({ claim, latest }) =>
              [null, claim.name].includes(name) && [null, describePlace(latest)].includes(place),
          );
          return (
            <>
              <div ref={chart} tabIndex={-1} className="claim-chart">
                {shown ? (
                  <RatioOverTime {...shown} />
                ) : (
                  <p className="empty">
                    {name
                      ? `The claim ${name} is not measured ${place ? `on ${place}` : "here"}.`
                      : "No run has both sides of any claim. The family rma gives the first verdicts."}
                  </p>
                )}
              </div>
              <Section title="What any runtime should satisfy">
                <div className="prose">
                  <Table
                    label="Claims of consistency"
                    stacks
                    rows={rows.filter(({ claim }) => claim.kind === "consistency")}
                    isCurrent={(row) => row === shown}
                    onRowClick={pick}
                    columns={[NAME, VERDICT, JUDGED_AT, PLACE]}
                  />
                </div>
              </Section>
              <Section title="One variant against another">
                <p className="muted">The papers measured other machines, at larger scale.</p>
                <div className="prose">
                  <Table
                    label="Claims"
                    stacks
                    rows={rows.filter(({ claim }) => claim.kind === "variants")}
                    isCurrent={(row) => row === shown}
                    onRowClick={pick}
                    columns={[NAME, VARIANT, VERDICT, JUDGED_AT, SPEED, PAPER, PLACE]}
                  />
                </div>
              </Section>
              <OwnClaims claims={items} />
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function LatestVerdict({ latest }: { latest?: Latest }) {
  if (!latest?.lapse) return <Verdict>{latest?.verdict ?? "not measured"}</Verdict>;
  return (
    <>
      <Verdict>lapsed</Verdict> {LAPSES[latest.lapse.reason]} since{" "}
      <CommitName hash={latest.lapse.since} />
    </>
  );
}

function RatioOverTime({ claim, latest }: Required<Row>) {
  const name = useProject();
  const style = variantStyles(useQuery(seriesQuery(name)).data ?? [])(claim.subject);
  const query = route.useQuery("get", "/api/v1/projects/{name}/claims/{claim}/history", {
    params: {
      path: { name, claim: claim.name },
      query: { machine: latest.machine, config: latest.config, limit: 10_000 },
    },
  });
  return (
    <Loaded query={query} what="the claim’s history">
      {({ items }) => <ClaimChart claim={claim} place={latest} verdicts={items} style={style} />}
    </Loaded>
  );
}
