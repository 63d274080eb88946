import { useCommitNames } from "../shell/useCommitNames";

export function CommitName({ hash, subject }: { hash: string; subject?: string }) {
  const names = useCommitNames();
  if (names.isLabel(hash)) return <code>{names.revision(hash)}</code>;
  return (
    <>
      <code title={hash}>{names.show(hash)}</code>
      {subject && <bdi> {subject}</bdi>}
    </>
  );
}
