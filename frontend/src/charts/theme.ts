import { useSyncExternalStore } from "react";

export type Theme = Record<"surface" | "ink" | "muted" | "rule" | "bad" | "good", string>;

function watchScheme(onChange: () => void) {
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  scheme.addEventListener("change", onChange);
  return () => scheme.removeEventListener("change", onChange);
}

/** The style sheet's colours, spelt out, since Plotly cannot read CSS variables. */
export function useTheme(): Theme {
  const colour = (name: keyof Theme) =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return {
    surface: useSyncExternalStore(watchScheme, () => colour("surface")),
    ink: colour("ink"),
    muted: colour("muted"),
    rule: colour("rule"),
    bad: colour("bad"),
    good: colour("good"),
  };
}
