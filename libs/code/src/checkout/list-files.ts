import { readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { gitList } from '@lorepool/client';
import { isIgnored, withRulesOf, type IgnoreRules } from '@lorepool/documents/light';
import type { Checkout } from './checkout';
import { reasonByName, type Skipped } from './skipped';

export interface Listing {
  /** From the root. */
  paths: string[];
  /** Files that a sparse checkout leaves out. Nothing is known of them. */
  unseen: Set<string>;
  skipped: Skipped[];
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The files in the part of the checkout that is asked for, less those that git would ignore. */
export async function listFiles({ root, part, isTracked }: Checkout): Promise<Listing> {
  const listing: Listing = { paths: [], unseen: new Set(), skipped: [] };
  if (!isTracked) return walk(root, '', [], listing);

  const list = (...flags: string[]): Promise<string[]> =>
    gitList(root, [
      '--literal-pathspecs',
      'ls-files',
      '-z',
      '--exclude-standard',
      '--cached',
      ...flags,
      '--',
      part || '.',
    ]);
  const [tagged, trackedButIgnored] = await Promise.all([list('--others', '-t'), list('--ignored')]);
  const ignored = new Set(trackedButIgnored);
  // A file with a merge conflict is listed several times, and another repository with a slash.
  const paths = new Set(tagged.map((row) => row.slice(2).replace(/\/$/, '')));
  listing.paths = [...paths].filter((path) => !ignored.has(path)).sort();
  listing.unseen = new Set(tagged.filter((row) => row.startsWith('S')).map((row) => row.slice(2)));
  return listing;
}

async function walk(root: string, folder: string, outer: IgnoreRules, listing: Listing): Promise<Listing> {
  let children: Dirent[] = [];
  try {
    children = readdirSync(join(root, folder), { withFileTypes: true });
  } catch {
    listing.skipped.push({ path: folder.slice(0, -1), reason: 'unreadable' });
  }
  const hasRules = children.some(({ name }) => name === '.gitignore');
  const rules = hasRules ? await withRulesOf(join(root, folder), outer) : outer;
  for (const child of children.sort((one, other) => (one.name < other.name ? -1 : 1))) {
    const path = folder + child.name;
    if (child.name === '.git' || isIgnored(rules, join(root, path), child.isDirectory())) continue;
    const reason = child.isDirectory() ? reasonByName(`${path}/`) : undefined;
    if (reason) listing.skipped.push({ path, reason });
    else if (child.isDirectory()) await walk(root, `${path}/`, rules, listing);
    else listing.paths.push(path);
  }
  return listing;
}
