import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** For the root of a linked worktree, that of the main one. */
export function mainWorktreeOf(folder: string): string | undefined {
  const git = join(folder, '.git');
  if (!statSync(git, { throwIfNoEntry: false })?.isFile()) return undefined;
  const [, named = ''] = /^gitdir: (.+)/.exec(readFileSync(git, 'utf8')) ?? [];
  const worktrees = dirname(resolve(folder, named));
  // A submodule's is under `modules`, and is a repository of its own.
  const isLinked = basename(worktrees) === 'worktrees' && basename(dirname(worktrees)) === '.git';
  return isLinked ? join(worktrees, '..', '..') : undefined;
}
