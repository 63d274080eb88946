import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOf } from "../../api/client";
import { inProject } from "../../api/hooks";
import { seriesQuery } from "../../api/series";
import type { Claim } from "../../api/types";
import { Action, Choice, Form, Input, type FieldReader } from "../../components/Form";
import { Section } from "../../components/Section";
import { compareNaturally } from "../../format/text";
import { groupBy } from "../../groupBy";
import { NeedsRole } from "../../session/NeedsRole";
import { useProject } from "../../shell/useProject";

const distinct = (names: string[]) => [...new Set(names)].sort(compareNaturally);

export function OwnClaims({ claims }: { claims: Claim[] }) {
  const name = useProject();
  const remove = (claim: string) =>
    bodyOf(
      api.DELETE("/api/v1/projects/{name}/claims/{claim}", { params: { path: { name, claim } } }),
    );
  return (
    <Section title="This project’s own claims">
      <NeedsRole least="triage" to="add or remove one">
        {claims
          .filter((claim) => !claim.shipped)
          .map((claim) => (
            <div key={claim.name}>
              {claim.name}: in {claim.benchmark}, {claim.subject} is at least {claim.at_least}× as
              fast as {claim.reference}.{" "}
              <Action confirm={`Remove the claim ${claim.name}?`} write={() => remove(claim.name)}>
                Remove
              </Action>
            </div>
          ))}
        <NewClaim project={name} />
      </NeedsRole>
    </Section>
  );
}

function NewClaim({ project }: { project: string }) {
  const [picked, setPicked] = useState<string>();
  const benchmarks = groupBy(
    useQuery(seriesQuery(project)).data ?? [],
    (series) => series.benchmark,
  ).filter((own) => own.some((series) => series.variant !== own[0].variant));
  const own = benchmarks.find(([first]) => first.benchmark === picked) ?? benchmarks[0];
  if (!own) return <p className="muted">A claim needs a benchmark that has two variants.</p>;
  const [{ benchmark }] = own;
  const variants = distinct(own.map((series) => series.variant));

  function add(entered: FieldReader) {
    const body = {
      name: entered("name"),
      description: entered("description"),
      benchmark,
      subject: entered("subject"),
      reference: entered("reference"),
      at_least: Number(entered("at_least")),
      metrics: entered("metrics") ? [entered("metrics")] : [],
      params: {},
    };
    return bodyOf(api.POST("/api/v1/projects/{name}/claims", { ...inProject(project), body }));
  }
  return (
    <Form label="A new claim" verb="Add the claim" write={add}>
      <Input label="Name" name="name" size={16} required />
      <Choice
        label="In benchmark"
        value={benchmark}
        onChange={({ target }) => setPicked(target.value)}
        options={distinct(benchmarks.map(([first]) => first.benchmark))}
      />
      <Choice
        label="Metric"
        name="metrics"
        options={[["", "all"], ...distinct(own.map((series) => series.metric))]}
      />
      <Choice label="This variant" name="subject" options={variants} />
      <Input
        label="Is at least × as fast"
        name="at_least"
        type="number"
        step="any"
        min={0.001}
        max={1e6}
        defaultValue={1}
        required
      />
      <Choice label="As this variant" name="reference" options={variants.toReversed()} />
      <Input label="Description" name="description" size={32} />
    </Form>
  );
}
