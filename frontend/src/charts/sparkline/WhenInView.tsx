import { useEffect, useRef, useState, type ReactNode } from "react";

/** A sparkline's place. Of hundreds in a list, only those that are scrolled to load their data. */
export function WhenInView({ children }: { children: ReactNode }) {
  const place = useRef<HTMLSpanElement>(null);
  const [wasInView, setWasInView] = useState(false);
  useEffect(() => {
    if (wasInView || !place.current) return;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) setWasInView(true);
    });
    observer.observe(place.current);
    return () => observer.disconnect();
  }, [wasInView]);
  return (
    <span ref={place} className="sparkline">
      {wasInView && children}
    </span>
  );
}
