import type { Commit } from "../api/types";
import { clipped, shortHash } from "../format/text";

/** Reads `commit` (default: the newest) and `base` from the address. Each may be abbreviated. */
export function chooseCommits(
  newestFirst: Pick<Commit, "hash" | "subject">[],
  address: URLSearchParams,
) {
  const options = newestFirst.map(({ hash, subject }) => ({
    value: hash,
    label: `${shortHash(hash)} ${clipped(subject, 50)}`,
  }));
  const unmet: string[] = [];

  function find(name: string): string | undefined {
    const wished = address.get(name)?.toLowerCase();
    if (!wished) return undefined;
    const [match, rival] = options.filter(({ value }) => value.startsWith(wished));
    if (match && !rival) return match.value;
    unmet.push(shortHash(wished));
  }

  const commit = find("commit") ?? options[0]?.value;
  const base = find("base");
  return { options, commit, base: base === commit ? undefined : base, unmet };
}
