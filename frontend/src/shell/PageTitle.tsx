/** The page's heading, which also names its tab and its entry in the browser's history. */
export function PageTitle({ children }: { children: string }) {
  return (
    <>
      <title>{`${children} · pgaswatch`}</title>
      <h1>{children}</h1>
    </>
  );
}
