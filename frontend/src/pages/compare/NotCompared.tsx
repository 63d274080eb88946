const REASONS = {
  new: "new",
  disturbed: "disturbed",
  oversubscribed: "oversubscribed",
  failing: "failing",
  unsupported: "unsupported",
  unmeasured: "measured for only one side",
  muted: "muted",
  control: "of controls",
};

/** Counts the series of either commit that have no row in the table. */
export function NotCompared({ counts }: { counts: Record<string, number> }) {
  const parts = Object.entries(REASONS).flatMap(([reason, phrase]) => {
    const count = counts[reason];
    return count ? [`${count.toLocaleString("en-US")} ${phrase}`] : [];
  });
  return parts.length > 0 && <p>Series not compared: {parts.join("; ")}.</p>;
}
