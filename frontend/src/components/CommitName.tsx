import { shortHash } from "../format/text";

export function CommitName({ hash, subject }: { hash: string; subject?: string }) {
  return (
    <>
      <code title={hash}>{shortHash(hash)}</code>
      {subject && <bdi> {subject}</bdi>}
    </>
  );
}
