import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { git, isWithin } from '@lorepool/client';
import type { Source } from '@lorepool/contract/light';

/** The root of the work tree that holds a file or folder. For one in a submodule, that of the current folder. */
export function repositoryAround(path: string): string | undefined {
  const real = realpathSync(path);
  const current = nearestRoot(realpathSync('.'));
  return current !== undefined && isWithin(current, real) ? current : nearestRoot(real);
}

function nearestRoot(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return path === dirname(path) ? undefined : nearestRoot(dirname(path));
}

export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

/** As a forge names the file: from the root, and through no link. Outside a repository, from the current folder. */
export function repositoryPath(path: string): string {
  const real = realpathSync(path);
  const root = repositoryAround(real) ?? realpathSync('.');
  return isWithin(root, real) ? pathFrom(root, real) : real.replaceAll(sep, '/');
}

export type PathHere = (source: Source | null) => string | undefined;

/** Gives the path in a memory's source, unless that names another repository: each has its own AGENTS.md. */
export async function sourcesIn(root: string | undefined): Promise<PathHere> {
  // Without git, or without remotes, nothing tells one repository from another.
  const remotes = root === undefined ? '' : await git(root, ['remote', '-v']).then(String, () => '');
  const names = Array.from(remotes.matchAll(/\t(.+) \(fetch\)/g), ([, url = '']) => nameOf(url));
  return (source) => {
    const isForeign = source?.repo !== undefined && names.length > 0 && !names.includes(nameOf(source.repo));
    return isForeign || source?.path === undefined
      ? undefined
      : posix.normalize(source.path.replaceAll('\\', '/'));
  };
}

/** The same for a URL, `owner/name`, a bare name and a fork. */
function nameOf(repository: string): string {
  return posix.basename(repository.replace(/[:\\]/g, '/').toLowerCase(), '.git');
}
