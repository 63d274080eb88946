import type { Measurement, Series } from "../../api/types";
import { formatBytes, formatTick } from "../../format/units";
import type { StyleOf } from "../../series/variantStyles";
import { axisTitle, baseLayout, measuredTrace, measurementLines } from "../drawing";
import { hoverBox } from "../escape";
import type { Context } from "../exporting";
import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { valueAxis } from "../valueAxis";

export interface SizeCurve {
  variant: string;
  points: (Measurement & { size: number })[];
}

interface Props {
  title: string;
  context: Context;
  like: Pick<Series, "unit" | "better">;
  /** The name of the size. Only some say that it counts bytes. */
  param: string;
  curves: SizeCurve[];
  styleOf: StyleOf;
}

export function SizeChart({ title, context, like, param, curves, styleOf }: Props) {
  const isInBytes = /bytes|message|msg/i.test(param);
  const format = isInBytes ? formatBytes : formatTick;
  const all = curves.flatMap((curve) => curve.points);
  const axis = valueAxis(
    like,
    all.map((point) => point.value),
  );
  const sizes = [...new Set(all.map((point) => point.size))];
  const traces = curves.map(({ variant, points }) => {
    const sorted = points.toSorted((a, b) => a.size - b.size);
    return {
      ...measuredTrace(variant, sorted, styleOf(variant), axis),
      x: sorted.map((point) => point.size),
      hovertext: sorted.map((point) =>
        hoverBox([variant, format(point.size), ...measurementLines(point, like.unit)]),
      ),
    };
  });
  const layout = baseLayout(
    useTheme(),
    {
      type: "log",
      tickvals: sizes,
      ticktext: sizes.map(format),
      title: axisTitle(isInBytes ? "bytes a message" : param),
    },
    axis,
  );
  const legend = curves.map(({ variant }) => ({ name: variant, style: styleOf(variant) }));
  const rows = () => [
    ["variant", param, axis.title],
    ...curves.flatMap(({ variant, points }) =>
      points.map(({ size, value }) => [variant, size, value / axis.unit.size]),
    ),
  ];
  return (
    <Figure
      {...{ title, context, legend }}
      points={all}
      drawing={{ traces, layout, rows, height: 300 }}
    />
  );
}
