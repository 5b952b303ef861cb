import { basename, dirname, resolve } from 'node:path';
import { askGit } from './git';

const WITH_SCHEME = /^[a-z][\w+.-]*:\/\/(?:.*@)?([^/:]+|\[.+\])(?::\d*)?\/(.+)$/i;
/** `git@host:path`. One letter before the colon is a Windows drive. */
const LIKE_SCP = /^(?:[^/]*@)?([^/:\\]{2,}):(?!\/\/)(.+)$/;

/** The same in every clone and worktree: `host/owner/name` of `origin` or else the first remote, or else the folder's name. */
export async function repositoryName(root: string): Promise<string> {
  const remotes = (await askGit(root, 'remote'))?.split('\n') ?? [];
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const url = remote && (await askGit(root, 'remote', 'get-url', '--', remote));
  const shared = resolve(root, (await askGit(root, 'rev-parse', '--git-common-dir')) ?? '.');
  return (url && nameOfRemote(url)) || nameOfFolder(shared);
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

function nameOfFolder(path: string): string {
  return basename(basename(path) === '.git' ? dirname(path) : path, '.git');
}
