import type { Series } from "../../api/types";
import { formatBytes } from "../../format/units";
import type { StyleOf } from "../../series/variantStyles";
import { axisTitle, baseLayout, measuredTrace, measurementLines } from "../drawing";
import { hoverBox } from "../escape";
import type { Context } from "../exporting";
import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { valueAxis } from "../valueAxis";

export interface SizeCurve {
  variant: string;
  points: { bytes: number; value: number }[];
}

interface Props {
  title: string;
  context: Context;
  like: Pick<Series, "unit" | "better">;
  curves: SizeCurve[];
  styleOf: StyleOf;
}

export function SizeChart({ title, context, like, curves, styleOf }: Props) {
  const all = curves.flatMap((curve) => curve.points);
  const axis = valueAxis(
    like,
    all.map((point) => point.value),
  );
  const sizes = [...new Set(all.map((point) => point.bytes))];
  const traces = curves.map(({ variant, points }) => {
    const sorted = points.toSorted((a, b) => a.bytes - b.bytes);
    const plain = sorted.map(({ value }) => ({
      value,
      low: value,
      high: value,
      launches: 1,
      disturbed_launches: 0,
      oversubscribed: false,
    }));
    return {
      ...measuredTrace(variant, plain, styleOf(variant), axis),
      x: sorted.map((point) => point.bytes),
      hovertext: plain.map((point, index) =>
        hoverBox([
          variant,
          formatBytes(sorted[index]?.bytes ?? 0),
          ...measurementLines(point, like.unit).slice(0, 1),
        ]),
      ),
    };
  });
  const layout = baseLayout(
    useTheme(),
    {
      type: "log",
      tickvals: sizes,
      ticktext: sizes.map(formatBytes),
      title: axisTitle("bytes a message"),
    },
    axis,
  );
  const legend = curves.map(({ variant }) => ({ name: variant, style: styleOf(variant) }));
  const rows = () => [
    ["variant", "bytes", axis.title],
    ...curves.flatMap(({ variant, points }) =>
      points.map(({ bytes, value }) => [variant, bytes, value / axis.unit.size]),
    ),
  ];
  return <Figure {...{ title, context, legend }} drawing={{ traces, layout, rows, height: 300 }} />;
}
