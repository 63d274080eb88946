import {
  dashesOf,
  symbolOf,
  type MarkerSymbol,
  type StyleOf,
  type VariantStyle,
} from "./variantStyles";

const OUTLINES: Record<MarkerSymbol, string> = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-4-4h8v8h-8z",
  diamond: "M0-5 5 0 0 5-5 0z",
  "triangle-up": "M0-5 5 4H-5z",
  cross: "M-5-1.5h3.5V-5h3v3.5H5v3H1.5V5h-3V1.5H-5z",
  "triangle-down": "M0 5 5-4H-5z",
  x: "M0-2l2.5-2.5 2 2L2 0l2.5 2.5-2 2L0 2l-2.5 2.5-2-2L-2 0l-2.5-2.5 2-2z",
  hourglass: "M-4-4h8l-8 8h8z",
};

interface Props {
  variant: string;
  styleOf: StyleOf;
}

export function Marker({ style }: { style: VariantStyle }) {
  const dashes = dashesOf(style);
  // Long enough to show the whole pattern, and its start again.
  const line = dashes.length > 0 ? 12 + dashes.reduce((sum, length) => sum + length, 0) : 0;
  return (
    <svg className="marker" viewBox={`-6 -6 ${12 + line} 12`} aria-hidden="true">
      <path d={OUTLINES[symbolOf(style)]} fill={style.colour} />
      <path
        d={`M6 0h${line}`}
        stroke={style.colour}
        strokeWidth={1.5}
        strokeDasharray={dashes.join()}
      />
    </svg>
  );
}

/** A variant's name behind the marker that it has in every chart. */
export function VariantName({ variant, styleOf }: Props) {
  return (
    <span>
      <Marker style={styleOf(variant)} />
      {variant}
    </span>
  );
}
