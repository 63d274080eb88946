import { byId, route } from "../../api/hooks";
import type { Line } from "../../charts/history/data";
import { Section } from "../../components/Section";

export function DetectableChanges({ lines }: { lines: Line[] }) {
  return (
    <Section title="Smallest detectable change">
      <ul>
        {lines.map(({ name, series }) => (
          <li key={series.id}>
            {name}: <DetectableChange id={series.id} />
          </li>
        ))}
      </ul>
      <p className="muted">
        From its noise and its threshold. A step of this size is usually found within eight commits.
      </p>
    </Section>
  );
}

function DetectableChange({ id }: { id: number }) {
  const details = route.useQuery("get", "/api/v1/series/{id}", byId(id)).data;
  if (!details) return "…";
  return details.detectable_size ?? "none, since it is muted or has few commits";
}
