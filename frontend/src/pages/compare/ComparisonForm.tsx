import { useState, type FormEvent } from "react";
import type { Machine } from "../../api/types";
import { Choice, Input } from "../../components/Form";
import { REVISIONS } from "../../components/RevisionOptions";
import { describePlace } from "../../series/identity";
import { useQueryParams } from "../../shell/useQueryParams";

export interface Wanted {
  base: string;
  head: string;
  machine: string;
  config: string;
  base_config?: string;
  merge_base: boolean;
}

export function ComparisonForm({ wanted, places }: { wanted: Wanted; places: Machine[] }) {
  const { go } = useQueryParams();
  const [placeName, setPlaceName] = useState(describePlace(wanted));
  const { machine, config } = places.find((place) => describePlace(place) === placeName) ?? wanted;
  const others = places.filter((other) => other.machine === machine && other.config !== config);

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = { ...Object.fromEntries(new FormData(event.currentTarget)), machine, config };
    const entries = Object.entries(fields).map(([name, value]) => [name, value.trim()]);
    go(new URLSearchParams(entries.filter(([, value]) => value)));
  }
  return (
    <form className="controls" aria-label="What to compare" onSubmit={submit}>
      {(["base", "head"] as const).map((end) => (
        <Input
          key={end}
          label={end === "base" ? "Base" : "Head"}
          name={end}
          list={REVISIONS}
          defaultValue={wanted[end]}
          placeholder="commit, branch or release"
          required
        />
      ))}
      <Choice
        label="On"
        value={placeName}
        onChange={({ target }) => setPlaceName(target.value)}
        options={places.map(describePlace)}
      />
      {others.length > 0 && (
        <Choice
          key={placeName}
          label="Base’s config"
          name="base_config"
          defaultValue={wanted.base_config}
          options={[["", "the same"], ...others.map((other) => other.config)]}
        />
      )}
      <Choice
        label="If they have diverged"
        name="exact"
        defaultValue={wanted.merge_base ? "" : "1"}
        options={[
          ["", "start from the merge base"],
          ["1", "compare exactly these"],
        ]}
      />
      <button type="submit">Compare</button>
    </form>
  );
}
