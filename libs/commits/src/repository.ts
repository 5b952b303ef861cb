import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { askGit, git, repositoryName } from '@lorepool/client';
import { LoreError } from '@lorepool/contract/light';

export interface Repository {
  root: string;
  name: string;
  /** The oldest commits of a shallow clone, which seem to add every file. */
  cutOff: Set<string>;
}

export async function findRoot(folder: string): Promise<string> {
  const root = await askGit(folder, 'rev-parse', '--show-toplevel');
  if (root) return root;
  // Names any other cause, such as a missing git or a folder that it does not trust.
  const cause = await git(folder, ['rev-parse', '--git-dir']).then(String, (error: unknown) => error);
  if (cause instanceof LoreError && !/not a git repository/i.test(cause.message)) throw cause;
  throw new LoreError('setup', 'This folder is not in the work tree of a git repository.', {
    hint: 'Run this in one.',
  });
}

export async function openRepository(folder: string): Promise<Repository> {
  const root = await findRoot(folder);
  const shallow = await gitPath(root, 'shallow');
  const cutOff = new Set(existsSync(shallow) ? readFileSync(shallow, 'utf8').split('\n') : []);
  return { root, name: await repositoryName(root), cutOff };
}

export async function gitPath(root: string, name: string): Promise<string> {
  return resolve(root, String(await git(root, ['rev-parse', '--git-path', name])).replace(/\n$/, ''));
}

export function resolveCommit(root: string, name: string): Promise<string | undefined> {
  return askGit(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
}

export async function ownEmail(root: string): Promise<string | undefined> {
  return /<(.*)>/.exec((await askGit(root, 'var', 'GIT_COMMITTER_IDENT')) ?? '')?.[1]?.toLowerCase();
}

export interface Selection {
  /** As git takes them. None means the current branch. */
  revisions: string[];
  since?: Date;
  /** Of the newest. */
  limit?: number;
}

/** Oldest first, and each after its parents. */
export async function listCommits(root: string, { revisions, since, limit }: Selection): Promise<string[]> {
  if (revisions.length === 0 && (await resolveCommit(root, 'HEAD')) === undefined) return [];
  const output = await git(root, [
    'rev-list',
    '--date-order',
    '--reverse',
    ...(since ? [`--max-age=${Math.max(0, Math.floor(since.getTime() / 1000))}`] : []),
    ...(limit === undefined ? [] : [`--max-count=${limit}`]),
    '--end-of-options',
    ...(revisions.length === 0 ? ['HEAD'] : revisions),
    '--',
  ]);
  return String(output).split('\n').filter(Boolean);
}
