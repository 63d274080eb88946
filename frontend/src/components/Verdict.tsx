const TONES = new Map([
  ...["regression", "broke", "fails", "failed", "confirmed"].map((it) => [it, "bad"] as const),
  ...["improvement", "holds"].map((it) => [it, "good"] as const),
]);

export function Verdict({ children }: { children: string }) {
  return <span className={`badge ${TONES.get(children) ?? ""}`}>{children.replace("_", " ")}</span>;
}
