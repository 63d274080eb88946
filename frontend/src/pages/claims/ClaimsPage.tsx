import { useQuery } from "@tanstack/react-query";
import { inProject, route } from "../../api/hooks";
import { seriesQuery } from "../../api/series";
import type { Claim } from "../../api/types";
import { ClaimChart } from "../../charts/claim/ClaimChart";
import { CommitName } from "../../components/CommitName";
import { Loaded } from "../../components/Loaded";
import { Table } from "../../components/Table";
import { Verdict } from "../../components/Verdict";
import { formatSpeedup } from "../../format/speedup";
import { describePlace } from "../../series/identity";
import { variantStyles } from "../../series/variantStyles";
import { PageTitle } from "../../shell/PageTitle";
import { useQueryParams } from "../../shell/useQueryParams";
import { useProject } from "../../shell/useProject";
import { OwnClaims } from "./OwnClaims";

type Latest = Claim["latest"][number];
type Row = { claim: Claim; latest?: Latest };

const WORST_FIRST = ["fails", "undecided", "holds"];

const LAPSES = {
  wrong: "wrong answers",
  failed: "failures",
  unreported: "not reported",
};

const partsOf = ({ claim }: Row) => claim.description.split(" Paper: ");

export function ClaimsPage() {
  const { urlParams, setAll } = useQueryParams();
  const query = route.useQuery("get", "/api/v1/projects/{name}/claims", inProject(useProject()));
  const pick = ({ claim, latest }: Row) =>
    latest && setAll({ claim: claim.name, on: describePlace(latest) });
  return (
    <>
      <PageTitle>Claims</PageTitle>
      <p className="muted">
        Each is a ratio between two variants, checked at every commit. The papers measured other
        machines, at larger scale.
      </p>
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
          const ofClaim = measured.filter(({ claim }) => claim.name === urlParams.get("claim"));
          const shown =
            ofClaim.find(({ latest }) => describePlace(latest) === urlParams.get("on")) ??
            ofClaim[0] ??
            measured[0];
          return (
            <>
              {shown ? (
                <RatioOverTime {...shown} />
              ) : (
                <p className="empty">
                  No run has both variants of any claim. Most need a UPC++ runtime, with its
                  controls on.
                </p>
              )}
              <div className="prose">
                <Table
                  label="Claims"
                  rows={rows}
                  isCurrent={(row) => row === shown}
                  onRowClick={pick}
                  columns={[
                    {
                      title: "Claim",
                      wraps: true,
                      cell: (row) => (
                        <>
                          {row.latest ? <button>{row.claim.name}</button> : row.claim.name}
                          <div className="muted">{partsOf(row)[0]}</div>
                        </>
                      ),
                    },
                    { title: "Variant", cell: ({ claim }) => claim.subject },
                    {
                      title: "Verdict",
                      cell: ({ latest }) => <LatestVerdict latest={latest} />,
                    },
                    {
                      title: "Judged at",
                      cell: ({ latest }) => (latest ? <CommitName hash={latest.commit} /> : "–"),
                    },
                    {
                      title: "Speed here",
                      numeric: true,
                      cell: ({ latest }) => (latest ? formatSpeedup(latest) : "–"),
                    },
                    { title: "In the paper", cell: (row) => partsOf(row)[1] ?? "–" },
                    { title: "On", cell: ({ latest }) => (latest ? describePlace(latest) : "–") },
                  ]}
                />
              </div>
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
