import type { Change } from "../../api/types";
import { ChangeSparkline } from "../../charts/sparkline/ChangeSparkline";
import { WhenInView } from "../../charts/sparkline/WhenInView";
import { ChangeSize } from "../../components/ChangeSize";
import { describeMeasurement, describeScale } from "../../series/identity";

interface Props {
  changes: Change[];
  selected: Change;
  onSelect: (change: Change) => void;
}

export function ChangeGallery({ changes, selected, onSelect }: Props) {
  const hasConfigs = new Set(changes.map(({ series }) => series.config)).size > 1;
  return (
    <section aria-label="Small charts of the series that moved">
      <h2>All {changes.length.toLocaleString("en-US")} changes</h2>
      <div className="change-gallery">
        {changes.map((change) => {
          const { series } = change;
          const details = [
            series.variant !== "default" && series.variant,
            describeScale(series),
            hasConfigs && series.config,
          ];
          return (
            <button
              key={`${series.id} ${change.bad_commit}`}
              aria-pressed={change === selected}
              onClick={() => onSelect(change)}
            >
              <span>{describeMeasurement(series)}</span>
              <span className="muted">{details.filter(Boolean).join(", ")}</span>
              <ChangeSize change={change} />
              <WhenInView>
                <ChangeSparkline change={change} />
              </WhenInView>
            </button>
          );
        })}
      </div>
    </section>
  );
}
