import flamegraph from "d3-flame-graph";
import { select } from "d3-selection";
import { useEffect, useRef, useState } from "react";
import type { Profile } from "../../api/types";
import { formatValue } from "../../format/units";
import { flameTree, relativeGain, type FlameNode, type Side } from "./data";
import "./flame.css";

/** Light enough for black text in either theme. Blue and orange differ for most eyes. */
function colourOf(node: FlameNode): string {
  const gain = relativeGain(node);
  return `hsl(${gain > 0 ? 20 : 208} ${Math.min(Math.abs(gain) * 400, 95)}% ${91 - Math.abs(gain) * 27}%)`;
}

/** The default export, since the page loads it only when there is a profile. */
export default function FlameGraph({ profile, side }: { profile: Profile; side: Side }) {
  const container = useRef<HTMLDivElement>(null);
  const details = useRef<HTMLParagraphElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (container.current) observer.observe(container.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!container.current || !width) return;
    const cost = (value: number) => formatValue(value, profile.unit);
    const graph = flamegraph<FlameNode>()
      .width(width)
      .cellHeight(20)
      .minFrameSize(1)
      .inverted(true)
      .transitionDuration(0)
      .setColorMapper(({ data }) => colourOf(data))
      .setLabelHandler(({ data }) => `${data.name}: ${cost(data.base)} to ${cost(data.head)}`)
      .setDetailsElement(details.current);
    select(container.current).datum(flameTree(profile, side)).call(graph);
    return () => graph.destroy();
  }, [profile, side, width]);

  return (
    <>
      <div
        ref={container}
        className="flame"
        role="img"
        aria-label={`Flame graph of the ${side}. The table has the same functions.`}
      />
      <p ref={details} className="flame-details" />
    </>
  );
}
