import type { Commit } from "../api/types";
import type { CommitNames } from "../format/commitNames";

/** Reads `commit` (default: the newest) and `base` from the address. Each is a name or a hash. */
export function chooseCommits(
  newestFirst: Pick<Commit, "hash" | "subject">[],
  address: URLSearchParams,
  names: CommitNames,
) {
  const options = newestFirst.map(({ hash, subject }) => ({
    value: hash,
    label: names.describe(hash, subject, 50),
  }));
  const unmet: string[] = [];

  function find(name: string): string | undefined {
    const wished = address.get(name);
    if (!wished) return undefined;
    const [match, rival] = options.filter(({ value }) => value.startsWith(names.hashOf(wished)));
    if (match && !rival) return match.value;
    unmet.push(names.showRevision(wished));
  }

  const commit = find("commit") ?? options[0]?.value;
  const base = find("base");
  return { options, commit, base: base === commit ? undefined : base, unmet };
}
