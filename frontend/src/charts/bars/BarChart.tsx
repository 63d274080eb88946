import type { Context } from "../exporting";
import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { drawBars, type Bars } from "./draw";

const SQUARE = 1;

export function BarChart({
  title,
  hint,
  context,
  ...bars
}: Bars & { title: string; hint?: string; context: Context }) {
  const legend = bars.sets.flatMap(({ name, colour, hatched }) =>
    typeof colour === "string" && !hatched ? [{ name, style: { colour, shape: SQUARE } }] : [],
  );
  return <Figure {...{ title, hint, context, legend }} drawing={drawBars(bars, useTheme())} />;
}
