import type { ScalingPoint } from "../../api/types";
import { pointsOf, rankCounts, type Curve } from "../../charts/scaling/data";
import { isDisturbed } from "../../charts/drawing";
import type { ScalingView } from "../../charts/scaling/draw";
import { Table, type Column } from "../../components/Table";
import { counted } from "../../format/text";
import { formatChange, formatValue } from "../../format/units";
import { VariantName } from "../../series/VariantName";
import { useCommitNames } from "../../shell/useCommitNames";

export function ScalingTable({ like, curves, commit, base, styleOf, isRatio }: ScalingView) {
  const names = useCommitNames();
  const columns: Column<Curve>[] = [
    {
      title: "Variant",
      cell: ({ variant, name }) => <VariantName variant={variant} label={name} styleOf={styleOf} />,
    },
    ...rankCounts(curves).map((ranks) => ({
      title: counted(ranks, "rank"),
      numeric: true,
      cell: (curve: Curve) => <Cell curve={curve} ranks={ranks} unit={isRatio ? "×" : like.unit} />,
    })),
  ];
  return (
    <section>
      <h2>Values</h2>
      <p className="muted">
        At {names.show(commit)}; {like.better} is better.
        {base && ` Compared with ${names.show(base)}.`}
        {pointsOf(curves).some((point) => point.oversubscribed) &&
          " A star marks an oversubscribed value."}
        {pointsOf(curves).some(isDisturbed) &&
          " A dagger marks one whose launches were all disturbed."}
      </p>
      <Table label="Values by rank count" columns={columns} rows={curves} />
    </section>
  );
}

function Cell({ curve, ranks, unit }: { curve: Curve; ranks: number; unit: string }) {
  const describe = (point: ScalingPoint) =>
    formatValue(point.value, unit) +
    (point.oversubscribed ? "*" : "") +
    (isDisturbed(point) ? "†" : "");
  const [after, before] = [curve.after, curve.before].map((points) =>
    points.find((point) => point.series.ranks === ranks),
  );
  return (
    <>
      {after ? describe(after) : "–"}
      {after && before && ` (${formatChange(before.value, after.value)})`}
      {before && <div className="muted">was {describe(before)}</div>}
    </>
  );
}
