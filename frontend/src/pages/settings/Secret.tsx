export function Secret({ of, children }: { of: string; children: string }) {
  return (
    <p className="notice">
      {of} is not shown again, so copy it now: <code>{children}</code>
    </p>
  );
}
