import type { ScalingPoint } from "../../api/types";
import {
  countsOf,
  describeCount,
  pointAt,
  pointsOf,
  type Curve,
  type Scale,
} from "../../charts/scaling/data";
import { isDisturbed, marksOf } from "../../charts/drawing";
import type { ScalingView } from "../../charts/scaling/draw";
import { Table, type Column } from "../../components/Table";
import { formatValue } from "../../format/units";
import { Marker } from "../../series/VariantName";
import { withStyles } from "../../series/variantStyles";
import { useCommitNames } from "../../shell/useCommitNames";

export function ScalingTable({ like, curves, scale, commit, base, styleOf, isRatio }: ScalingView) {
  const names = useCommitNames();
  const rows = withStyles(curves, styleOf);
  const columns: Column<(typeof rows)[number]>[] = [
    {
      title: "Variant",
      cell: ({ name, style }) => (
        <>
          <Marker style={style} />
          {name}
        </>
      ),
    },
    ...countsOf(curves, scale).map((count) => ({
      title: describeCount(count, scale),
      numeric: true,
      cell: (curve: Curve) => (
        <Cell {...{ curve, scale, count, isRatio }} unit={isRatio ? "×" : like.unit} />
      ),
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
      <Table
        label={`Values by ${scale === "ranks" ? "rank" : "node"} count`}
        columns={columns}
        rows={rows}
      />
    </section>
  );
}

function Cell({
  curve,
  scale,
  count,
  unit,
  isRatio,
}: {
  curve: Curve;
  scale: Scale;
  count: number;
  unit: string;
  isRatio?: boolean;
}) {
  const describe = (point: ScalingPoint) => formatValue(point.value, unit) + marksOf(point);
  const [after, before] = [curve.after, curve.before].map((points) =>
    pointAt(points, scale, count),
  );
  const nodes = (after ?? before)?.series.nodes ?? 1;
  return (
    <>
      {after ? describe(after) : "–"}
      {after?.change && !isRatio && ` (${after.change})`}
      {before && <div className="muted">was {describe(before)}</div>}
      {scale === "ranks" && nodes > 1 && <div className="muted">on {nodes} nodes</div>}
    </>
  );
}
