declare module "d3-flame-graph" {
  import type { Selection } from "d3-selection";

  /** The part of its interface that the dashboard uses. The package ships no types. */
  interface FlameGraph<Datum> {
    (selection: Selection<HTMLDivElement, Datum, null, undefined>): void;
    width(pixels: number): this;
    cellHeight(pixels: number): this;
    minFrameSize(pixels: number): this;
    inverted(isInverted: boolean): this;
    transitionDuration(milliseconds: number): this;
    setColorMapper(colour: (node: { data: Datum }) => string): this;
    setLabelHandler(label: (node: { data: Datum }) => string): this;
    setDetailsElement(element: HTMLElement | null): this;
    destroy(): void;
  }

  export default function flamegraph<Datum>(): FlameGraph<Datum>;
}
