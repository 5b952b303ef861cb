// What git knows: the commit to compare with, and its files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '@lorepool/client';
import { LoreError } from '@lorepool/contract/light';
import { decodeText } from '@lorepool/documents';

export interface Blob {
  /** From the root of the outermost repository. */
  path: string;
  /** The folder of the repository or submodule that has it. */
  repository: string;
  id: string;
}

const answerOf = async (root: string, ...args: string[]): Promise<string> =>
  String(await git(root, args)).trim();

/** Where HEAD left the ref, so that what others have added to it since is not taken for a change. */
export async function mergeBase(root: string, ref: string): Promise<string> {
  const isShallow = (await answerOf(root, 'rev-parse', '--is-shallow-repository')) === 'true';
  const refuse = (problem: string, hint: string): never => {
    if (!isShallow) throw new LoreError('invalid_input', `--since: ${problem}.`, { hint });
    throw new LoreError('setup', `--since: ${problem} in this shallow clone.`, {
      hint: 'Fetch the history: `git fetch --unshallow`, `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab.',
    });
  };
  const noCommit = (): never =>
    refuse(
      `git finds no commit "${ref}"`,
      'Name a branch, tag or commit that is fetched, such as origin/main.',
    );
  // Peeled in a second step, because a ref such as `:/fix` would take the suffix for part of its pattern.
  const resolve = (name: string): Promise<string> =>
    answerOf(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', name).catch(noCommit);
  const object = ref.startsWith('-') ? noCommit() : await resolve(ref);
  if (!/^[0-9a-f]+$/.test(object)) noCommit();

  return answerOf(root, 'merge-base', await resolve(`${object}^{commit}`), 'HEAD').catch(() =>
    refuse(`"${ref}" and HEAD have no commit in common`, 'Name the branch that this one started from.'),
  );
}

/** The regular files of a commit, with those of the submodules that are wanted and checked out. */
export async function blobsAt(
  repository: string,
  commit: string,
  wantsSubmodule: (path: string) => boolean,
  prefix = '',
): Promise<Blob[]> {
  const listing = String(await git(repository, ['ls-tree', '-r', '-z', '--full-tree', commit]));
  let blobs: Blob[] = [];
  for (const [, mode = '', id = '', name = ''] of listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)/g)) {
    const [path, folder] = [prefix + name, join(repository, name)];
    if (mode.startsWith('100')) blobs.push({ path, repository, id });
    else if (mode === '160000' && wantsSubmodule(path) && existsSync(join(folder, '.git')))
      blobs = blobs.concat(await blobsAt(folder, id, wantsSubmodule, `${path}/`));
  }
  return blobs;
}

/** By path, with one git process for each repository. */
export async function textsOf(blobs: Blob[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const repository of new Set(blobs.map((blob) => blob.repository))) {
    const own = blobs.filter((blob) => blob.repository === repository);
    const output = await git(
      repository,
      ['cat-file', '--batch=%(objectsize)'],
      own.map(({ id }) => `${id}\n`).join(''),
    );
    let at = 0;
    for (const { path } of own) {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start));
      if (Number.isNaN(size)) {
        throw new LoreError('setup', `--since: this clone lacks the earlier version of ${path}.`, {
          hint: 'Clone without --filter.',
        });
      }
      texts.set(path, decodeText(output.subarray(start, start + size)));
      at = start + size + 1;
    }
  }
  return texts;
}
