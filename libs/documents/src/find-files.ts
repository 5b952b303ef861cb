import { readdir, realpath, stat } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { isWithin, mainWorktreeOf } from '@lorepool/client';
import { describeError, LoreError, systemErrorCode } from '@lorepool/contract/light';
import type { Notice } from './entry';
import { isDocument } from './formats';
import { isIgnored, rulesAbove, withRulesOf, type IgnoreRules } from './gitignore';

export interface FoundFile {
  /** As the user would name it. */
  path: string;
  /** The same for every way to reach the file. */
  realPath: string;
}

export interface Found {
  files: FoundFile[];
  notices: Notice[];
}

const NEVER_ENTERED = new Set(['.git', 'node_modules']);

export function displayPath(path: string): string {
  const shown = isWithin(process.cwd(), resolve(path)) ? relative(process.cwd(), path) || '.' : join(path);
  return shown.replaceAll(sep, '/');
}

export function cannotOpen(path: string, error: unknown): Notice {
  const code = systemErrorCode(error);
  if (code === 'ENOENT' || code === 'ELOOP')
    return { path, level: 'notice', message: 'Skipped: this link leads nowhere.' };
  const cause = code === 'EACCES' || code === 'EPERM' ? 'permission denied' : (code ?? describeError(error));
  return { path, level: 'error', message: `It cannot be read: ${cause}.` };
}

/** The file itself, or the documents in a folder. */
export async function findFiles(given: string): Promise<Found> {
  let realPath: string;
  try {
    realPath = await realpath(given);
  } catch (error) {
    if (systemErrorCode(error) === 'EACCES')
      return { files: [], notices: [cannotOpen(displayPath(given), error)] };
    throw new LoreError('not_found', `${given || 'An empty path'} does not exist.`, {
      hint: 'Check the path.',
      cause: error,
    });
  }
  const isFolder = (await stat(realPath)).isDirectory();
  return isFolder ? walk(given, realPath) : { files: [{ path: displayPath(given), realPath }], notices: [] };
}

async function walk(given: string, root: string): Promise<Found> {
  const found: Found = { files: [], notices: [] };
  const entered = new Set<string>();
  const shown = (path: string): string => displayPath(join(given, relative(root, path)));
  // Linked folders wait for the real ones, so that a file is found under its own name.
  const linked: [string, IgnoreRules][] = [];

  async function enter(folder: string, outer: IgnoreRules): Promise<void> {
    const real = await realpath(folder);
    if (entered.has(real) || (real !== root && isWithin(real, root))) return;
    entered.add(real);
    // Another branch of the repository around it.
    const main = real === root ? undefined : mainWorktreeOf(real);
    if (main !== undefined && isWithin(main, real)) return;
    const rules = await withRulesOf(folder, outer);
    const children = await readdir(folder, { withFileTypes: true });
    for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, child.name);
      if (NEVER_ENTERED.has(child.name) || isIgnored(rules, path, child.isDirectory())) continue;
      try {
        if (child.isDirectory()) await enter(path, rules);
        else if (child.isSymbolicLink() && (await leadsToFolder(path))) linked.push([path, rules]);
        else if (isDocument(path)) found.files.push({ path: shown(path), realPath: await realpath(path) });
      } catch (error) {
        found.notices.push(cannotOpen(shown(path), error));
      }
    }
  }

  linked.push([root, await rulesAbove(root)]);
  for (const [folder, rules] of linked) {
    await enter(folder, rules).catch((error: unknown) =>
      found.notices.push(cannotOpen(shown(folder), error)),
    );
  }
  return found;
}

function leadsToFolder(link: string): Promise<boolean> {
  return stat(link).then(
    (target) => target.isDirectory(),
    () => false,
  );
}
