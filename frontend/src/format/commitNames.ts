import { clipped, shortHash } from "./text";

export interface CommitNameEntry {
  name: string;
  commit: string;
  is_label: boolean;
}

/** What a project's commits are called. Of several names for one commit, the first is shown. */
export class CommitNames {
  private readonly byHash: Map<string, CommitNameEntry>;
  private readonly byName: Map<string, CommitNameEntry>;

  constructor(entries: CommitNameEntry[] = []) {
    this.byHash = new Map(entries.toReversed().map((entry) => [entry.commit, entry]));
    this.byName = new Map(entries.map((entry) => [entry.name, entry]));
  }

  /** Its release or tag, or else the beginning of its hash. */
  show(hash: string): string {
    return clipped(this.byHash.get(hash)?.name ?? shortHash(hash), 40);
  }

  /** With its subject, unless that only repeats the name. */
  describe(hash: string, subject: string, length: number): string {
    return this.isLabel(hash) ? this.show(hash) : `${this.show(hash)} ${clipped(subject, length)}`;
  }

  /** For a file, a field or a command: its whole name, or else `fallback`. */
  revision(hash: string, fallback = hash): string {
    return this.byHash.get(hash)?.name ?? fallback;
  }

  /** Its whole name, or else the beginning of its hash. */
  short(hash: string): string {
    return this.revision(hash, shortHash(hash));
  }

  /** For a URL or a job. A tag can move, so only a synthetic hash is replaced by its name. */
  label(hash: string): string {
    return this.isLabel(hash) ? this.revision(hash) : hash;
  }

  /** Its hash is synthetic: derived from its name, and unknown to git. */
  isLabel(hash: string): boolean {
    return this.byHash.get(hash)?.is_label ?? false;
  }

  /** Text that is no name is taken to be a hash, or its beginning. */
  hashOf(revision: string): string {
    return this.byName.get(revision)?.commit ?? revision.toLowerCase();
  }

  /** The one of `hashes` that a name or the beginning of a hash stands for. */
  find(revision: string, hashes: string[]): string | undefined {
    const [match, rival] = hashes.filter((hash) => hash.startsWith(this.hashOf(revision)));
    return revision && !rival ? match : undefined;
  }

  /** For what a person may have typed: only a whole hash is replaced. */
  showRevision(revision: string): string {
    return /^[0-9a-f]{40,}$/.test(revision) ? this.show(revision) : revision;
  }
}
