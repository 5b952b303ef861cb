// The files that the pool has of a source, and that this run did not read.
import { existsSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { gitList, isWithin } from '@lorepool/client';
import { pathFrom } from '@lorepool/scan';
import type { Upload } from './gather';
import type { Source } from './sources';

export interface Unread {
  /** Under the given folders and not deleted, though no search finds them. */
  unseen: string[];
  /** Outside them, and not on the disk. */
  missing: string[];
}

const SUBMODULE = '160000';

const isUnder = (paths: Set<string>, path: string): boolean =>
  paths.has(path) || (path !== '.' && isUnder(paths, posix.dirname(path)));

export async function sortUnread({ source, files }: Upload, known: string[]): Promise<Unread> {
  const listed = new Set(files.map(({ path }) => path));
  const unread = known.filter((path) => !listed.has(path));
  const absent = new Set(unread.filter((path) => !hasFile(source, path)));
  const leftOut = absent.size > 0 && source.isRepository ? await notCheckedOut(source) : new Set<string>();
  return {
    // A file that is there may have been imported by its name.
    unseen: unread.filter((path) => isUnder(listed, path) && (!absent.has(path) || isUnder(leftOut, path))),
    missing: [...absent].filter((path) => !isUnder(listed, path) && !isUnder(leftOut, path)),
  };
}

/** A rename often leaves a link behind, and on some disks the old letter case still opens the file. */
function hasFile({ root }: Source, path: string): boolean {
  if (!existsSync(join(root, path))) return false;
  const [realRoot, real] = [realpathSync.native(root), realpathSync.native(join(root, path))];
  return !isWithin(realRoot, real) || pathFrom(realRoot, real).normalize() === path;
}

/** The files that a sparse checkout leaves out, and the submodules that were never fetched. */
async function notCheckedOut({ root }: Source): Promise<Set<string>> {
  const rows = await gitList(root, ['ls-files', '-z', '-t', '--stage']);
  return new Set(
    rows.flatMap((row) => {
      const [, tag, mode, path = ''] = /^(\S) (\d+) [^\t]*\t(.*)$/s.exec(row) ?? [];
      const isEmptySubmodule = mode === SUBMODULE && !existsSync(join(root, path, '.git'));
      return tag === 'S' || isEmptySubmodule ? path.normalize() : [];
    }),
  );
}
