import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { Link } from "react-router-dom";
import { changesQuery, failedSeriesQuery } from "../../api/alerts";
import { api, bodyOf } from "../../api/client";
import { byId, inProject, route } from "../../api/hooks";
import type { Alert } from "../../api/types";
import { Choice, Form, Input } from "../../components/Form";
import { clipped, compareNaturally } from "../../format/text";
import { groupBy } from "../../groupBy";
import { alertUrl } from "../../routes";
import { describeSeries } from "../../series/identity";
import { useRole } from "../../session/useSession";

const ALERTS_SUGGESTED = 100;

export function Rearranging({ alert }: { alert: Alert }) {
  const [isOpen, setOpen] = useState(false);
  if (!useRole("triage", alert.project, alert.machine) || alert.merged_into !== null) return null;
  return (
    <details className="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Merge or split</summary>
      {isOpen && (
        <>
          <MergeForm alert={alert} />
          <SplitForm alert={alert} />
        </>
      )}
    </details>
  );
}

function MergeForm({ alert }: { alert: Alert }) {
  const listId = useId();
  const newest = inProject(alert.project, { machine: alert.machine, limit: ALERTS_SUGGESTED });
  const others = (
    route.useQuery("get", "/api/v1/projects/{name}/alerts", newest).data?.items ?? []
  ).filter((other) => other.id !== alert.id && other.branch === alert.branch);
  return (
    <Form
      label="A merge"
      verb="Merge it into this one"
      adds
      write={(entered) =>
        bodyOf(
          api.POST("/api/v1/alerts/{id}/merge", {
            ...byId(alert.id),
            body: { alert: Number(entered("alert")) },
          }),
        )
      }
      done={() => <p>Merged. It keeps its note and ticket, and the merge can be undone.</p>}
    >
      <Input
        label="The other alert’s number"
        name="alert"
        type="number"
        min={1}
        list={listId}
        required
      />
      <datalist id={listId}>
        {others.map(({ id, summary }) => (
          <option key={id} value={id} label={clipped(summary, 100)} />
        ))}
      </datalist>
    </Form>
  );
}

function SplitForm({ alert }: { alert: Alert }) {
  const [chosen, setChosen] = useState<number[]>([]);
  const changes = useQuery(changesQuery("alerts", alert.id)).data ?? [];
  const failures = useQuery(failedSeriesQuery(alert.id)).data ?? [];
  const options = groupBy([...changes, ...failures], ({ series }) => series.id)
    .map(([{ series }]) => [String(series.id), describeSeries(series)] as const)
    .sort(([, a], [, b]) => compareNaturally(a, b));
  return (
    <Form
      label="A split"
      verb="Split them off"
      adds
      write={() =>
        bodyOf(
          api.POST("/api/v1/alerts/{id}/split", { ...byId(alert.id), body: { series: chosen } }),
        )
      }
      done={({ id }) => (
        <p>
          They are now <Link to={alertUrl(alert.project, id)}>alert {id}</Link>.
        </p>
      )}
    >
      <Choice
        label="Series with another cause"
        name="series"
        multiple
        required
        size={Math.min(Math.max(options.length, 2), 10)}
        options={options}
        onChange={({ target }) =>
          setChosen([...target.selectedOptions].map(({ value }) => Number(value)))
        }
      />
    </Form>
  );
}
