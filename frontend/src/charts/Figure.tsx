import type { ReactNode } from "react";
import type { Measurement } from "../api/types";
import { Marker } from "../series/VariantName";
import type { VariantStyle } from "../series/variantStyles";
import "./charts.css";
import { describeContext, type Chart } from "./exporting";
import { Plot, type PlotEvents } from "./Plot";

export interface LegendEntry {
  name: string;
  style: VariantStyle;
}

interface Props extends PlotEvents, Chart {
  legend?: LegendEntry[];
  points?: Measurement[];
  /** How to read what only this kind of chart draws. */
  hint?: ReactNode;
}

/** The legend is HTML, since Plotly's own squeezes the plot once it holds a dozen variants. */
export function Figure({ title, legend = [], points = [], hint, ...plot }: Props) {
  return (
    <figure className="card figure" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p className="muted">{describeContext(plot.context)}</p>
      </header>
      <Plot title={title} {...plot} />
      <figcaption>
        <ul className="legend">
          {legend.map(({ name, style }, index) => (
            <li key={index}>
              <Marker style={style} />
              {name}
            </li>
          ))}
        </ul>
        <p className="muted">
          {hint}
          {points.some((point) => point.launches > 1) &&
            " A point is the median of its launches, drawn with their range."}
          {points.some((point) => point.oversubscribed) &&
            " Hollow points are oversubscribed: with more ranks than cores, they time the" +
              " scheduler as much as the runtime, and raise no alert."}
          {points.some((point) => point.disturbed_launches > 0) &&
            " Other work disturbed some launches. They raise no alert, and are left out of a" +
              " point unless it has no other, when it is hollow."}
        </p>
      </figcaption>
    </figure>
  );
}
