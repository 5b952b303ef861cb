import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { LoreError } from '@lorepool/contract/light';
import { isWithin } from '@lorepool/client';
import { displayPath, isDocument, readDocuments } from '@lorepool/documents';
import { likenessOf, wordsIn } from '../likeness';
import { pathFrom, repositoryAround } from '../repository';
import { titled, type Sources, type Titled } from '../sources';
import { blobsAt, mergeBase, textsOf } from './history';

/** As in git, though by words: git sees no rename of an untracked file, or of a short one that was also edited. */
const RENAMED_FROM = 0.5;

export interface EarlierFiles {
  entries: Titled[];
  /** By the path of a renamed file's entries: the path of its earlier ones, and that path from the root. */
  renames: Map<string, { path: string; fromRoot: string }>;
}

/** What the same paths held in force at the merge base. */
export async function readEarlierFiles(sources: Sources, ref: string): Promise<EarlierFiles> {
  const root = rootOf(sources.paths);
  const given = sources.paths.map((path) => pathFrom(root, realpathSync(path)));
  const current = new Map(sources.found.map(({ path, realPath }) => [pathFrom(root, realPath), path]));
  const blobs = await blobsAt(root, await mergeBase(root, ref), (submodule) =>
    [...current.keys()].some((path) => isWithin(submodule, path)),
  );
  const gone = blobs.filter(
    ({ path }) =>
      isDocument(path) && !path.split('/').includes('node_modules') && !existsSync(join(root, path)),
  );
  const kept = blobs.filter(({ path }) => current.has(path));
  const texts = await textsOf([...kept, ...gone]);
  // As it would be named today, or its links to other records would lead nowhere.
  const shown = (path: string): string => {
    const index = given.findIndex((folder) => isWithin(folder, path));
    const [named = root, folder = ''] = [sources.paths[index], given[index]];
    return current.get(path) ?? displayPath(join(named, relative(folder, path)));
  };

  const added = [...current].filter(([path]) => !texts.has(path)).map(([, path]) => path);
  const goneDocuments = gone.map(({ path }) => ({
    fromRoot: path,
    path: shown(path),
    text: texts.get(path) ?? '',
  }));
  const renames = findRenames(added, sources.entries, goneDocuments);

  // A file that moves into a folder meets its statements for the first time, unless the folder has moved too.
  const newPaths = given.filter((folder) => !blobs.some(({ path }) => isWithin(folder, path)));
  const movedAlong = [...current]
    .filter(([path]) => newPaths.some((folder) => isWithin(folder, path)))
    .map(([, path]) => renames.get(path)?.fromRoot);
  const documents = [...texts]
    .filter(
      ([path]) =>
        current.has(path) || movedAlong.includes(path) || given.some((folder) => isWithin(folder, path)),
    )
    .map(([path, text]) => ({ path: shown(path), text }));
  return { entries: readDocuments(documents).map(titled), renames };
}

function rootOf(paths: string[]): string {
  const roots = paths.map(repositoryAround);
  const [root] = roots;
  if (root !== undefined && roots.every((other) => other === root)) return root;
  const outside = paths.find((_, index) => roots[index] === undefined);
  throw new LoreError(
    'invalid_input',
    `--since: ${outside === undefined ? 'the paths are not in one' : `${outside} is not in a`} git repository.`,
    { hint: 'Run it on one checkout, or without --since.' },
  );
}

function findRenames(
  added: string[],
  entries: Titled[],
  gone: { fromRoot: string; path: string; text: string }[],
): EarlierFiles['renames'] {
  const renames: EarlierFiles['renames'] = new Map();
  if (added.length === 0 || gone.length === 0) return renames;
  const wordsOf = (own: { text: string }[]): Set<string> => wordsIn(own.map(({ text }) => text).join(' '));
  const before = gone.map((old) => ({ old, words: wordsOf(readDocuments([old])) }));
  const pairs = added.flatMap((path) => {
    const words = wordsOf(entries.filter((entry) => entry.path === path));
    return before
      .map(({ old, words: oldWords }) => ({ path, old, likeness: likenessOf(words, oldWords) }))
      .filter(({ likeness }) => likeness >= RENAMED_FROM);
  });

  const taken = new Set<string>();
  for (const { path, old } of pairs.sort((one, other) => other.likeness - one.likeness)) {
    if (renames.has(path) || taken.has(old.path)) continue;
    renames.set(path, { path: old.path, fromRoot: old.fromRoot });
    taken.add(old.path);
  }
  return renames;
}
