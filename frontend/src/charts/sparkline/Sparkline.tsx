import "./sparkline.css";

const [WIDTH, HEIGHT, MARGIN] = [160, 44, 4];

interface Props {
  values: number[];
  /** From this index on, the line has `colour`. */
  step: number;
  colour: string;
  /** The scale covers these too. */
  include?: number[];
}

/** Drawn by hand, so that the first page needs no Plotly. */
export function Sparkline({ values, step, colour, include = [] }: Props) {
  const [least, most] = [Math.min(...values, ...include), Math.max(...values, ...include)];
  const points = values.map((value, index) => [
    MARGIN + ((WIDTH - 2 * MARGIN) * index) / (values.length - 1 || 1),
    MARGIN + ((HEIGHT - 2 * MARGIN) * (most - value)) / (most - least || 1),
  ]);
  return (
    <svg className="sparkline-chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
      <polyline points={points.slice(0, step).join(" ")} stroke="var(--muted)" />
      <polyline points={points.slice(Math.max(step - 1, 0)).join(" ")} stroke={colour} />
    </svg>
  );
}
