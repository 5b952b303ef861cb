import { existsSync } from 'node:fs';
import { basename, dirname, join, normalize, resolve } from 'node:path';
import { askGit } from './git';

const WITH_SCHEME = /^[a-z][\w+.-]*:\/\/(?:.*@)?([^/:]+|\[.+\])(?::\d*)?\/(.+)$/i;
/** `git@host:path`. One letter before the colon is a Windows drive. */
const LIKE_SCP = /^(?:[^/]*@)?([^/:\\]{2,}):(?!\/\/)(.+)$/;
/** Two clones may name each other. */
const CLONE_HOPS = 4;

/** The same in every clone and worktree: `host/owner/name` of `origin` or else the first remote, or else the folder's name. */
export async function repositoryName(root: string, hops = 0): Promise<string> {
  const remotes = (await askGit(root, 'remote'))?.split('\n') ?? [];
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const url = remote && (await askGit(root, 'remote', 'get-url', '--', remote));
  const shared = resolve(root, (await askGit(root, 'rev-parse', '--git-common-dir')) ?? '.');
  if (!url) return nameOfFolder(shared);
  // A clone of a clone on the same disk is still the one repository.
  const local = resolve(root, url.replace(/^file:\/\//, ''));
  const isClone = hops < CLONE_HOPS && existsSync(join(local, '.git'));
  if (isClone) return repositoryName(local, hops + 1);
  return nameOfRemote(url) || nameOfFolder(shared);
}

export function nameOfRemote(url: string): string {
  const [, host, path] = WITH_SCHEME.exec(url.replace(/[?#][^@]*$/, '')) ?? LIKE_SCP.exec(url) ?? [];
  if (host === undefined || path === undefined) return nameOfFolder(url.replaceAll('\\', '/'));
  // Forges serve ssh on a host of its own, and Bitbucket and Azure put words of their own in the path.
  const [site, repository] = [
    host.replace(/^(?:www|ssh|altssh)\./i, ''),
    path.replace(/^\/*(?:(?:scm|v3)\/(?=.+\/.))?|\/_git(?=\/)|(?:\.git)?\/*$/g, ''),
  ];
  return `${site}/${repository}`.toLowerCase();
}

function nameOfFolder(given: string): string {
  const path = normalize(given);
  return basename(basename(path) === '.git' ? dirname(path) : path, '.git');
}
