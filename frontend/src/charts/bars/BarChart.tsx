import { Figure } from "../Figure";
import { useTheme } from "../theme";
import { drawBars, type Bars } from "./draw";

export function BarChart({ title, hint, ...bars }: Bars & { title: string; hint?: string }) {
  const legend = bars.sets.flatMap(({ name, colour, hatched }) =>
    typeof colour === "string" && !hatched
      ? [{ name, style: { colour, symbol: "square" } as const }]
      : [],
  );
  return <Figure title={title} hint={hint} legend={legend} drawing={drawBars(bars, useTheme())} />;
}
