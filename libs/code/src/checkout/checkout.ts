import { existsSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { askGit, git, repositoryName } from '@lorepool/client';
import { LoreError } from '@lorepool/contract/light';

export interface Checkout {
  root: string;
  /** The folder or file that is asked for, from the root. Empty for all. */
  part: string;
  isTracked: boolean;
  repo: string;
  branch?: string;
  commit?: string;
  committedAt?: string;
}

export async function openCheckout(
  path: string,
  named: { repo?: string; branch?: string },
): Promise<Checkout> {
  const real = await realpath(path).catch((cause: unknown) => {
    throw new LoreError('not_found', `${path || 'An empty path'} does not exist, or cannot be read.`, {
      hint: 'Check the path.',
      cause,
    });
  });
  const root = rootAround(real);
  if (root === undefined) {
    if (statSync(real).isDirectory())
      return {
        root: real,
        part: '',
        isTracked: false,
        repo: named.repo ?? basename(real),
        branch: named.branch,
      };
    throw new LoreError('invalid_input', `${path} is a file outside a git repository.`, {
      hint: "Name the project's folder.",
    });
  }

  // Unlike the questions below, this fails where git is missing or does not trust the folder.
  await git(root, ['rev-parse', '--git-dir']);
  const [repo, branch, head] = await Promise.all([
    named.repo ?? repositoryName(root),
    named.branch ?? askGit(root, 'branch', '--show-current'),
    askGit(root, 'log', '-1', '--no-show-signature', '--format=%H %cI'),
  ]);
  if (!branch) {
    throw new LoreError('invalid_input', 'This checkout is on no branch.', {
      hint: 'Name the branch that it is of with --branch.',
    });
  }
  const [commit, time] = head?.split(' ') ?? [];
  const part = relative(root, real).replaceAll(sep, '/');
  return {
    root,
    part,
    isTracked: true,
    repo,
    branch,
    commit,
    committedAt: time && new Date(time).toISOString(),
  };
}

function rootAround(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return path === dirname(path) ? undefined : rootAround(dirname(path));
}
