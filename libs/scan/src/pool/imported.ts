// A file's memories follow the file: what it no longer says is about to be retired, and what it said is no news.
import { realpathSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { allPages } from '@lorepool/client';
import type { Memory } from '@lorepool/contract/light';
import { clashingWording, wordingOf, wordingsIn } from '@lorepool/gate';
import { likenessOf, wordsIn } from '../likeness';
import { repositoryAround, repositoryPath, sourcesIn } from '../repository';
import type { Titled } from '../sources';
import type { Hit, PoolAccess } from './judge-passages';

/** Two sentences with this share of their words in common may be wordings of one. */
const REWORDED_FROM = 0.7;

/** Leaves the hits that the files would add to the pool's conflicts. */
export async function withoutImported(
  { call, pool }: PoolAccess,
  hits: Hit[],
  entries: Titled[],
  formerPath?: (path: string) => string | undefined,
): Promise<Hit[]> {
  const paths = new Set(hits.map(({ passage }) => passage.entry.path));
  const [somePath] = paths;
  if (somePath === undefined) return [];
  const pages = await allPages((page) => call('memory_list', { pool, visibility: 'shared', ...page }));
  // A record's context is stored but never judged, so the same words as a rule are news.
  const memories = pages
    .flatMap((page) => page.memories)
    .filter(({ kind, rejected }) => kind !== 'background' && !rejected);
  const storedTexts = new Set(memories.map(({ text }) => wordingOf(text)));
  const root = repositoryAround(somePath);
  const pathHere = await sourcesIn(root);

  return [...paths].flatMap((path) => {
    const names = [posix.normalize(path), repositoryPath(path), formerPath?.(path)].filter(Boolean);
    // Outside git, an import gives paths from the folder that it was handed.
    const real = root === undefined ? realpathSync(path).replaceAll(sep, '/') : '';
    const isFromFile = ({ source }: Pick<Memory, 'source'>): boolean =>
      names.includes(pathHere(source)) ||
      (source?.repo !== undefined && real.endsWith(`/${pathHere(source)}`));
    const imported = new Set(memories.filter(isFromFile).flatMap(({ text }) => wordingsIn(text)));
    const inFile = hits.filter(({ passage }) => passage.entry.path === path);
    const sentences = entries
      .filter((entry) => entry.path === path)
      .flatMap((entry) => wordingsIn(entry.text).map((wording) => ({ entry, wording })));

    return inFile.filter((hit) => {
      const { a: memory, b: judged } = hit.conflict;
      // The daemon knows a whole passage that it has, but not a sentence sent alone.
      if (imported.has(clashingWording(judged)) || storedTexts.has(wordingOf(hit.passage.entry.text)))
        return false;
      return !isFromFile(memory) || standsInAnotherPassage(hit, { sentences, imported, hits: inFile });
    });
  });
}

interface File {
  sentences: { entry: Titled; wording: string }[];
  imported: Set<string>;
  hits: Hit[];
}

function standsInAnotherPassage({ passage, conflict }: Hit, { sentences, imported, hits }: File): boolean {
  const said = clashingWording(conflict.a);
  const others = sentences.filter(({ entry }) => entry !== passage.entry);
  if (others.some(({ wording }) => wording === said)) return true;

  // A passage still says it after a small edit, unless that edit has turned it against its memory too.
  const likenessTo = (wording: string): number => likenessOf(wordsIn(said), wordsIn(wording));
  const least = Math.max(REWORDED_FROM, likenessTo(clashingWording(conflict.b)));
  const opponents = hits.filter((hit) => hit.conflict.a.id === conflict.a.id).map((hit) => hit.passage.entry);
  return others.some(
    ({ entry, wording }) =>
      !imported.has(wording) && !opponents.includes(entry) && likenessTo(wording) >= least,
  );
}
