// What git knows of a source.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { askGit } from '@lorepool/client';
import type { Checkout } from '@lorepool/contract/light';
import type { Source } from './sources';

/** Undefined outside git, and before the first commit. */
export async function checkoutOf({ root, isRepository }: Source): Promise<Checkout | undefined> {
  if (!isRepository) return undefined;
  const [head, branch] = await Promise.all([
    askGit(root, 'log', '-1', '--no-show-signature', '--format=%H %cI'),
    askGit(root, 'branch', '--show-current'),
  ]);
  const [commit, committedAt] = head?.split(' ') ?? [];
  return commit && committedAt
    ? { branch: branch || undefined, commit, committed_at: committedAt }
    : undefined;
}

/** It is the same in every clone and copy that has the whole history. */
export async function firstCommitOf({ root, isRepository }: Source): Promise<string | undefined> {
  if (!isRepository) return undefined;
  return (await askGit(root, 'rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--')) || undefined;
}

/** How a checkout stands to the one that the pool follows. */
export async function relate(
  { root }: Source,
  own: Checkout | undefined,
  last: Checkout | null,
): Promise<{ checkout?: Checkout; follows?: string }> {
  if (own === undefined) return {};
  const checkout = { ...own, branch: own.branch ?? (await branchAtHead(root, last?.branch)) };
  if (last === null) return { checkout };
  const holdsIt =
    (await askGit(root, 'merge-base', '--is-ancestor', '--end-of-options', last.commit, own.commit)) !==
    undefined;
  // A shallow clone, as in CI, has only the dates to go by.
  const isLater =
    !holdsIt &&
    Date.parse(own.committed_at) >= Date.parse(last.committed_at) &&
    (await askGit(root, 'rev-parse', '--is-shallow-repository')) === 'true';
  return { checkout, follows: holdsIt || isLater ? last.commit : undefined };
}

/** CI checks out a branch's commit, and not the branch. */
async function branchAtHead(root: string, wanted: string | undefined): Promise<string | undefined> {
  const refs = await askGit(
    root,
    'for-each-ref',
    '--points-at=HEAD',
    '--format=%(refname)',
    'refs/heads',
    'refs/remotes',
  );
  const names = (refs ?? '').split('\n').map((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, ''));
  return names.find((name) => name === wanted) ?? names.find((name) => name !== '' && name !== 'HEAD');
}

/** Whether git is in the middle of rewriting the files. */
export async function isChanging({ root, isRepository }: Source): Promise<boolean> {
  const folder = isRepository ? await askGit(root, 'rev-parse', '--absolute-git-dir') : undefined;
  const signs = ['index.lock', 'MERGE_HEAD', 'rebase-merge', 'rebase-apply'];
  return folder !== undefined && signs.some((sign) => existsSync(join(folder, sign)));
}

export interface Dates {
  first: string;
  last: string;
}

/** Past this, naming the files costs git more than it saves. */
const MOST_NAMED = 50;

/** Each file's first and last commit. One with changes that are not committed has the file's own time as its last. */
export async function datesOf(
  { root, isRepository, given }: Source,
  paths: string[],
): Promise<Map<string, Dates>> {
  const ask = async (...args: string[]): Promise<string[]> => {
    const among = paths.length <= MOST_NAMED ? paths : given.length === 1 ? given : [];
    const output =
      isRepository && paths.length > 0
        ? await askGit(root, '--literal-pathspecs', '--no-optional-locks', ...args, '--', ...among)
        : '';
    return (output ?? '').split('\0').map((part) => part.replace(/^\n/, '').normalize());
  };
  const committed = new Map<string, Dates>();
  let date = '';
  for (const part of await ask(
    'log',
    '-z',
    '--no-show-signature',
    '--no-renames',
    '--name-only',
    '--format=/%aI',
  )) {
    if (part.startsWith('/')) date = part.slice(1);
    else committed.set(part, { first: date, last: committed.get(part)?.last ?? date });
  }
  const edited = new Set(await ask('diff', '-z', '--name-only', 'HEAD'));
  return new Map(
    paths.map((path) => {
      const modified = (
        statSync(join(root, path), { throwIfNoEntry: false })?.mtime ?? new Date()
      ).toISOString();
      const { first = modified, last = modified } = committed.get(path) ?? {};
      return [path, { first, last: edited.has(path) ? modified : last }];
    }),
  );
}
