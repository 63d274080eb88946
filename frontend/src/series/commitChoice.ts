import type { Commit } from "../api/types";
import type { CommitNames } from "../format/commitNames";

/** Reads `commit` (default: the newest) and `base` from the URL. Each is a name or a hash. */
export function chooseCommits(
  newestFirst: Pick<Commit, "hash" | "subject">[],
  urlParams: URLSearchParams,
  names: CommitNames,
) {
  const options = newestFirst.map(({ hash, subject }) => ({
    value: hash,
    label: names.describe(hash, subject, 50),
  }));
  const unmatched: string[] = [];

  function find(name: string): string | undefined {
    const requested = urlParams.get(name);
    if (!requested) return undefined;
    const match = names.find(
      requested,
      options.map(({ value }) => value),
    );
    if (match) return match;
    unmatched.push(names.showRevision(requested));
  }

  const commit = find("commit") ?? options[0]?.value;
  const base = find("base");
  return { options, commit, base: base === commit ? undefined : base, unmatched };
}
