import type { PlotlyHTMLElement, PlotRelayoutEvent } from "plotly.js";
import { useEffect, useRef, useState } from "react";
import { save, type Chart, type Format } from "./exporting";
import { Scrolling } from "../components/Scrolling";

type Plotly = typeof import("plotly.js");

const CONFIG = {
  displayModeBar: false,
  responsive: true,
  showTips: false,
  doubleClick: "autosize",
} as const;
const FORMATS: Format[] = ["svg", "png", "csv"];

export interface PlotEvents {
  /** Gets the `customdata` of a point, or the `name` of an annotation, that was clicked. */
  onFollow?: (url: string) => void;
  /** Gets the x axis' new ends, or nothing when all of it is shown again. */
  onZoom?: (range?: [number, number]) => void;
}

/** The only module that loads Plotly, and only once a chart is on the page. */
export function Plot({ onFollow, onZoom, ...chart }: PlotEvents & Chart) {
  const { drawing } = chart;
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
    // A copy, since Plotly writes a zoom into the layout that it is given.
    const layout = structuredClone(drawing.layout);
    void plotly.react(container.current, drawing.traces, layout, CONFIG).then((plot) => {
      if (isCurrent) listen(plot, { onFollow, onZoom });
    });
    return () => {
      isCurrent = false;
    };
  }, [plotly, drawing, onFollow, onZoom]);

  if (plotly === "failed") {
    return (
      <p className="notice bad" role="alert">
        Could not load the chart library. Reload the page.
      </p>
    );
  }
  return (
    <>
      <div className="exports" role="group" aria-label="Save the chart">
        {FORMATS.map((format) => (
          <button
            key={format}
            disabled={plotly === "loading"}
            onClick={() => plotly !== "loading" && void save(plotly, chart, format)}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </div>
      <Scrolling
        className={drawing.minWidth ? "plot-frame scrolls" : "plot-frame"}
        tabIndex={drawing.minWidth ? 0 : undefined}
      >
        <div
          ref={container}
          className={onFollow ? "plot clickable" : "plot"}
          style={{ height: drawing.height, minWidth: drawing.minWidth }}
        />
      </Scrolling>
    </>
  );
}

function listen(plot: PlotlyHTMLElement, { onFollow, onZoom }: PlotEvents) {
  const follow = (url: unknown) => typeof url === "string" && onFollow?.(url);
  for (const event of ["plotly_click", "plotly_clickannotation", "plotly_relayout"]) {
    plot.removeAllListeners(event);
  }
  plot.on("plotly_click", ({ points }) => follow(points[0]?.customdata));
  plot.on("plotly_clickannotation", ({ annotation }) =>
    follow("name" in annotation && annotation.name),
  );
  plot.on("plotly_relayout", (change: PlotRelayoutEvent) => {
    const [from, to] = [change["xaxis.range[0]"], change["xaxis.range[1]"]];
    if (from !== undefined && to !== undefined) onZoom?.([from, to]);
    else if (change["xaxis.autorange"]) onZoom?.();
  });
}
