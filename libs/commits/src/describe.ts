// Commits as commit_record takes them.
import { posix } from 'node:path';
import { COMMIT_LIMITS, type CommitInput } from '@lorepool/contract/light';
import { digestOf, readChanges, readCommits, readLog, type Changes, type Commit } from './log';
import type { MadeHere } from './made-here';
import { parseMessage, textOf } from './message';
import type { Repository } from './repository';

/** The daemon cuts a message after it has masked it, so it gets more than it keeps. */
const SENT_CHARACTERS = 4 * COMMIT_LIMITS.characters;
const LONGEST_PATH = 1000;
const MOST_AMENDS = 8;

export interface Source {
  repository: Repository;
  madeHere: MadeHere;
  /** What stands for the work tree, as in the captures of its conversations. */
  workTree: string | undefined;
}

export async function describeCommits(
  source: Source,
  commits: Commit[],
  changesOf: (hash: string) => Changes,
): Promise<CommitInput[]> {
  const { repository, madeHere, workTree } = source;
  const amendsOf = (commit: Commit): Commit[] => madeHere.amendedFrom(commit).slice(0, MOST_AMENDS);
  const amended = commits.flatMap(amendsOf);
  const formerChangesOf = await readChanges(
    repository.root,
    amended.map(({ hash }) => hash),
  );
  const marksOf = await marker(repository, [...commits, ...amended]);

  const described: CommitInput[] = [];
  for (const commit of commits) {
    const { files, digest } = changesOf(commit.hash);
    const marks = await marksOf(commit, digest);
    for (const former of amendsOf(commit))
      marks.push(...(await marksOf(former, formerChangesOf(former.hash).digest)));
    const listed = files
      .filter((file) => file.length <= LONGEST_PATH && /[^\s\p{Cf}]/u.test(file))
      .slice(0, COMMIT_LIMITS.files);
    const writing = madeHere.writing(commit);
    described.push({
      commit: commit.hash,
      message: textOf(parseMessage(commit.message)).slice(0, SENT_CHARACTERS).toWellFormed(),
      author: /[^\s\p{Cf}]/u.test(commit.author)
        ? commit.author.slice(0, 200).toWellFormed()
        : 'an unnamed author',
      authored_at: timeOf(commit.authoredAt),
      committed_at: timeOf(commit.committedAt),
      files: listed,
      more_files: files.length - listed.length,
      marks: [...new Set(marks)],
      amends: amendsOf(commit).map(({ hash }) => hash),
      written:
        writing && workTree !== undefined
          ? {
              from: writing.from === undefined ? undefined : timeOf(writing.from),
              to: timeOf(writing.to),
              work_tree: workTree,
            }
          : undefined,
    });
  }
  return described;
}

/** Each mark is something that survives one way of rewriting a commit, in any clone or fork. */
async function marker(
  { root, name }: Repository,
  commits: Commit[],
): Promise<(commit: Commit, changes: string) => Promise<string[]>> {
  const parents = await readCommits(root, [
    ...new Set(commits.flatMap(({ parents }) => parents.slice(0, 1))),
  ]);
  const known = new Map(parents.map((parent) => [parent.hash, parent]));

  /** A script makes several commits in one second, and may give them one subject. */
  async function twinsBefore(commit: Commit): Promise<number> {
    let twins = 0;
    for (let [hash] = commit.parents; hash !== undefined; [hash] = known.get(hash)?.parents ?? []) {
      if (!known.has(hash))
        for (const older of await readLog(root, ['--first-parent', '--max-count=200', hash]))
          known.set(older.hash, older);
      if (known.get(hash)?.authoredAt !== commit.authoredAt) break;
      if (known.get(hash)?.subject === commit.subject) twins += 1;
    }
    return twins;
  }

  return async (commit, changes) => {
    const { email, authoredAt, subject, parents } = commit;
    const [rebased, reworded, redone] = [
      [authoredAt, subject, await twinsBefore(commit)],
      [authoredAt, changes],
      [parents, subject],
    ];
    return [rebased, reworded, redone].map((kept) =>
      digestOf([posix.basename(name).toLowerCase(), email, kept]),
    );
  };
}

const timeOf = (seconds: number): string => new Date(seconds * 1000).toISOString();
