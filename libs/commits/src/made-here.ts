// The reflog knows which commits this person made in this work tree, when, and by amending what.
import { readLog, type Commit } from './log';
import { ownEmail } from './repository';
import { trivialMessage } from './trivial';

const MOST_ENTRIES = 2000;
const MAKES = /^commit(?: \((?:initial|amend)\))?:/;
const AMENDS = /^(?:commit \(amend\)|[^:]* \((?:squash|fixup)\)):/;

export interface MadeHere {
  /** The last one that was made. */
  latest: string | undefined;
  has: (hash: string) => boolean;
  /** Newest first. */
  amendedFrom: (commit: Commit) => Commit[];
  /** In seconds, from the commit before it. Undefined for a commit that was not made here. */
  writing: (commit: Commit) => { from: number | undefined; to: number } | undefined;
}

export async function readMadeHere(root: string): Promise<MadeHere> {
  const email = await ownEmail(root);
  // A branch with no commit yet has no reflog.
  const entries = await readLog(root, ['--walk-reflogs', `--max-count=${MOST_ENTRIES}`, 'HEAD']).catch(
    () => [],
  );
  const made = entries.filter(
    (entry) => MAKES.test(entry.action) && entry.email === email && entry.committerEmail === email,
  );
  const hashes = new Set(made.map(({ hash }) => hash));

  const amended = new Map<string, Commit>();
  for (const [index, { action, hash }] of entries.entries()) {
    const before = entries[index + 1];
    if (before && before.hash !== hash && AMENDS.test(action)) amended.set(hash, before);
  }

  function amendedFrom({ hash }: Commit): Commit[] {
    const line = new Set<Commit>();
    for (let next = amended.get(hash); next && !line.has(next); next = amended.get(next.hash)) line.add(next);
    return [...line];
  }

  return {
    latest: made[0]?.hash,
    has: (hash) => hashes.has(hash),
    amendedFrom,
    writing(commit) {
      // A rebase keeps the author's date.
      const entry =
        made.find(({ hash }) => hash === commit.hash) ??
        made.find(
          ({ authoredAt, subject }) =>
            commit.email === email && authoredAt === commit.authoredAt && subject === commit.subject,
        );
      if (entry === undefined) return undefined;
      const versions = amendedFrom(entry).map(({ hash }) => hash);
      // What was decided before a "wip" belongs to the commit that finishes it.
      const previous = made
        .slice(made.indexOf(entry) + 1)
        .find((other) => !versions.includes(other.hash) && !trivialMessage(other));
      return { from: previous?.committedAt, to: entry.committedAt };
    },
  };
}
