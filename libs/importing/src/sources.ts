// Which source a path belongs to.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { git, repositoryName, isWithin } from '@lorepool/client';
import { LoreError } from '@lorepool/contract/light';
import { repositoryAround } from '@lorepool/scan';

export interface Source {
  name: string;
  /** Whether a person chose the name. */
  isNamed: boolean;
  /** The real path that its paths lead down from. */
  root: string;
  isRepository: boolean;
  /** Real paths. */
  given: string[];
  /** Folders below them that are sources of their own. */
  apart: string[];
}

export interface Naming {
  /** In place of the repository's or the folder's own name. */
  source?: string;
  /** The names of the pool's sources. */
  known: () => Promise<string[]>;
}

const FOLDER = `folder:${hostname()}:`;

export async function sourcesOf(paths: string[], { source, known }: Naming): Promise<Source[]> {
  const named = paths.map(realPathOf);
  const repositoryOf = (path: string): string | undefined => repositoryAround(nearestFolder(path));
  const loose = named.filter((path) => repositoryOf(path) === undefined);
  // What lies in a folder that was imported before is part of it, also when the folder above is named.
  const earlier = (loose.length === 0 || source !== undefined ? [] : await known())
    .filter((name) => name.startsWith(FOLDER))
    .map((name) => resolve(name.slice(FOLDER.length)));
  const below = (path: string): string[] =>
    earlier.filter((folder) => folder !== path && isWithin(path, folder) && existsSync(folder));
  const folders = [...earlier.toSorted().reverse(), ...loose.map(nearestFolder).sort()];

  const sources = new Map<string, Source>();
  for (const path of new Set([...named, ...loose.flatMap(below)].sort())) {
    const repository = repositoryOf(path);
    const root = repository ?? folders.find((folder) => isWithin(folder, path)) ?? path;
    if (sources.get(root)?.given.push(path)) continue;
    // If git is missing or does not trust the folder, it would pass for another source, on no branch.
    if (repository) await git(root, ['rev-parse', '--git-dir']);
    const name = source ?? (repository ? await repositoryName(root) : FOLDER + root.replaceAll(sep, '/'));
    sources.set(root, {
      name,
      isNamed: source !== undefined,
      root,
      isRepository: repository !== undefined,
      given: [path],
      apart: below(root),
    });
  }
  if (new Set([...sources.values()].map(({ name }) => name)).size === sources.size)
    return [...sources.values()];
  throw new LoreError(
    'invalid_input',
    'These paths are in several folders or clones that have one name as a source.',
    {
      hint: 'Import them one at a time, or name the folder that holds them all.',
    },
  );
}

/** Of a path that is gone, too. */
export function realPathOf(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync(full) : join(realPathOf(dirname(full)), basename(full));
}

function nearestFolder(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? path : nearestFolder(dirname(path));
}
