import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { gitList } from '@lorepool/client';
import { findFiles, type Found } from '@lorepool/documents';
import type { Source } from './sources';

const LIST_IGNORED = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];

/** Beyond .gitignore, git has each person's own lists of what is not for the team. What is named is read. */
export async function searchSource({ root, given, isRepository }: Source): Promise<Found[]> {
  const listed = isRepository ? await gitList(root, LIST_IGNORED) : [];
  const ignored = new Set(listed.map((path) => resolve(root, path)));
  const isIgnored = (path: string, named: string): boolean =>
    path !== named && path !== dirname(path) && (ignored.has(path) || isIgnored(dirname(path), named));
  return Promise.all(
    given
      .filter((named) => existsSync(named))
      .map(async (named) => {
        const { files, notices } = await findFiles(named);
        return { files: files.filter(({ path }) => !isIgnored(resolve(path), named)), notices };
      }),
  );
}
