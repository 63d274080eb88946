import type { ReactNode } from "react";
import type { Measurement } from "../api/types";
import { compareNaturally } from "../format/text";
import { VariantName } from "../series/VariantName";
import type { StyleOf } from "../series/variantStyles";
import "./charts.css";

interface Props {
  title: string;
  variants: string[];
  styleOf: StyleOf;
  points: Measurement[];
  /** How to read what only this kind of chart draws. */
  hint: ReactNode;
  children: ReactNode;
}

/** The legend is HTML, since Plotly's own squeezes the plot once it holds a dozen variants. */
export function Figure({ title, variants, styleOf, points, hint, children }: Props) {
  return (
    <figure className="card figure" aria-label={title}>
      <h2>{title}</h2>
      {children}
      <figcaption>
        <ul className="legend">
          {[...new Set(variants)].sort(compareNaturally).map((variant) => (
            <li key={variant}>
              <VariantName variant={variant} styleOf={styleOf} />
            </li>
          ))}
        </ul>
        <p className="muted">
          {hint}
          {points.some((point) => point.launches > 1) &&
            " A point is the median of its launches; its bar spans the lowest to the highest."}
          {points.some((point) => point.oversubscribed) &&
            " Hollow points are oversubscribed: with more ranks than cores, they time the" +
              " scheduler as much as the runtime, and raise no alert."}
        </p>
      </figcaption>
    </figure>
  );
}
