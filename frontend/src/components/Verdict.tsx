const TONES = new Map([
  ...["regression", "broke", "fails", "failed", "confirmed"].map(
    (verdict) => [verdict, "bad"] as const,
  ),
  ...["improvement", "holds"].map((verdict) => [verdict, "good"] as const),
]);

export function Verdict({ children }: { children: string }) {
  return <span className={`badge ${TONES.get(children) ?? ""}`}>{children.replace("_", " ")}</span>;
}
