import type { PlotlyHTMLElement } from "plotly.js";
import { useEffect, useRef, useState } from "react";
import type { Drawing } from "./drawing";

type Plotly = typeof import("plotly.js");

const CONFIG = { displayModeBar: false, responsive: true, showTips: false };

interface Props {
  drawing: Drawing;
  /** Gets the `customdata` of a point, or the `name` of an annotation, that was clicked. */
  onFollow?: (address: string) => void;
}

/** The only module that loads Plotly, and only once a chart is on the page. */
export function Plot({ drawing, onFollow }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [plotly, setPlotly] = useState<Plotly | "loading" | "failed">("loading");

  useEffect(() => {
    import("plotly.js-basic-dist-min").then(
      (module) => setPlotly(module.default),
      () => setPlotly("failed"),
    );
  }, []);

  useEffect(() => {
    const element = container.current;
    if (typeof plotly === "string" || !element) return;
    return () => plotly.purge(element);
  }, [plotly]);

  useEffect(() => {
    if (typeof plotly === "string" || !container.current) return;
    let isCurrent = true;
    void plotly.react(container.current, drawing.traces, drawing.layout, CONFIG).then((plot) => {
      if (isCurrent && onFollow) followClicks(plot, onFollow);
    });
    return () => {
      isCurrent = false;
    };
  }, [plotly, drawing, onFollow]);

  if (plotly === "failed") {
    return (
      <p className="notice bad" role="alert">
        Could not load the chart library. Reload the page.
      </p>
    );
  }
  return <div ref={container} className={onFollow ? "plot clickable" : "plot"} />;
}

function followClicks(plot: PlotlyHTMLElement, follow: (address: string) => void) {
  const followIfAddress = (address: unknown) => typeof address === "string" && follow(address);
  plot.removeAllListeners("plotly_click");
  plot.removeAllListeners("plotly_clickannotation");
  plot.on("plotly_click", ({ points }) => followIfAddress(points[0]?.customdata));
  plot.on("plotly_clickannotation", ({ annotation }) =>
    followIfAddress("name" in annotation && annotation.name),
  );
}
