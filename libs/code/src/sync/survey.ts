// Holds a checkout against what the index has.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RemovedFile } from '@lorepool/contract/light';
import type { Checkout } from '../checkout/checkout';
import { isWithin, listFiles } from '../checkout/list-files';
import { maskSource } from '../checkout/mask-source';
import { readSource } from '../checkout/read-source';
import type { Skipped } from '../checkout/skipped';
import { hashOf } from '../hashes';

/** To draw the bar costs about as much as to read a file. */
const PROGRESS_STEP = 100;

export type Progress = (doing: string, things: string, done: number, total: number) => void;

export interface Source {
  path: string;
  /** Masked. */
  text: string;
  hash: string;
}

export interface Survey {
  /** New or changed. */
  toSend: Source[];
  unchanged: { path: string; hash: string }[];
  removed: RemovedFile[];
  skipped: Skipped[];
  masked: { path: string; kinds: string[] }[];
}

/** `indexed` has each file's hash by its path. */
export async function survey(
  checkout: Checkout,
  indexed: Map<string, string>,
  progress: Progress,
): Promise<Survey> {
  const { root, part } = checkout;
  const { paths, unseen, skipped } = await listFiles(checkout);
  const found: Survey = { toSend: [], unchanged: [], removed: [], skipped, masked: [] };
  const realFolders = new Set<string>();
  for (const [done, path] of paths.entries()) {
    if ((paths.length - done - 1) % PROGRESS_STEP === 0) progress('Reading', 'files', done + 1, paths.length);
    const source = readSource(root, path, realFolders);
    if (source === undefined) continue;
    if ('reason' in source) {
      skipped.push({ path, reason: source.reason });
      continue;
    }
    // Masking is slow, and a file that is indexed just as it stands has no secret.
    const [kinds, plainHash] = [new Set<string>(), hashOf(source.text)];
    const text = indexed.get(path) === plainHash ? source.text : await maskSource(path, source.text, kinds);
    const hash = text === source.text ? plainHash : hashOf(text);
    if (indexed.get(path) === hash) found.unchanged.push({ path, hash });
    else {
      found.toSend.push({ path, text, hash });
      if (kinds.size > 0) found.masked.push({ path, kinds: [...kinds].sort() });
    }
  }

  const present = new Set([...found.toSend, ...found.unchanged].map(({ path }) => path));
  const unreadable = skipped.filter(({ reason }) => reason === 'unreadable');
  const isUnknown = (path: string): boolean =>
    unseen.has(path) || unreadable.some((one) => isWithin(one.path, path));
  found.removed = [...indexed.keys()]
    .filter((path) => isWithin(part, path) && !present.has(path) && !isUnknown(path))
    .map((path) => ({ path, still_exists: existsSync(join(root, path)) }));
  return found;
}
