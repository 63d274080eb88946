import { useEffect, useRef, useState, type ComponentProps } from "react";

/** A box that says so while it hides something to the side, since a phone draws no scroll bar. */
export function Scrolling(box: ComponentProps<"div">) {
  const ref = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setCut(element.scrollWidth > element.clientWidth + 1),
    );
    for (const each of [element, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      {isCut && <p className="scrolls-on unprinted">Scroll sideways for the rest →</p>}
      <div ref={ref} {...box} />
    </>
  );
}
