export function Secret({ children }: { children: string }) {
  return (
    <p className="notice">
      Copy this now; it is not shown again: <code>{children}</code>
    </p>
  );
}
