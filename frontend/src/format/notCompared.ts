const REASONS = {
  unlike: "measured on unlike machines",
  new: "new",
  disturbed: "disturbed",
  oversubscribed: "oversubscribed",
  failing: "failing",
  unsupported: "unsupported",
  unmeasured: "measured for only one side",
  muted: "muted",
  control: "of controls",
};

/** Counts the series of either commit that a comparison leaves out. */
export function describeNotCompared(counts: Record<string, number>): string {
  const parts = Object.entries(REASONS).flatMap(([reason, phrase]) => {
    const count = counts[reason];
    return count ? [`${count.toLocaleString("en-US")} ${phrase}`] : [];
  });
  return parts.length > 0 ? `Series not compared: ${parts.join("; ")}.` : "";
}
