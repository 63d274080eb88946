import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { api, bodyOf } from "../../api/client";
import { byId } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { CommitLink } from "../../components/CommitLink";
import { Facts } from "../../components/Facts";
import { counted } from "../../format/text";
import { alertUrl } from "../../routes";

/** Shows nothing in a project that has one machine. */
export function OtherMachines({ alert }: { alert: Alert }) {
  const { data } = useQuery({
    queryKey: ["other machines", alert.id],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/alerts/{id}/machines", { ...byId(alert.id), signal })),
  });
  if (!data) return null;
  const { alerts, agreed_range: agreed, unmoved, undecided } = data;
  const facts: [string, ReactNode][] = [];
  if (alerts.length > 0)
    facts.push([
      "Moved too",
      alerts.map((other) => (
        <div key={other.id}>
          <Link to={alertUrl(alert.project, other.id)}>{other.machine}</Link>: {other.summary}
        </div>
      )),
    ]);
  if (agreed)
    facts.push([
      "Shared range",
      <>
        {counted(agreed.commit_count, "known commit")} after <CommitLink hash={agreed.good.hash} />,
        up to <CommitLink {...agreed.bad} />. If the alerts have one cause, it is in this range.
      </>,
    ]);
  if (unmoved.length > 0) facts.push(["Did not move", unmoved.join(", ")]);
  if (undecided.length > 0)
    facts.push([
      "Undecided",
      `${undecided.join(", ")}: these series were not measured often enough on both sides, or moved without an alert.`,
    ]);
  if (facts.length === 0) return null;
  return (
    <section className="card">
      <h2>Other machines</h2>
      <Facts facts={facts} />
    </section>
  );
}
