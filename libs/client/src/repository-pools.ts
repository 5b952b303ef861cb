import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { describeError, LoreError } from '@lorepool/contract/light';
import { mainWorktreeOf } from './worktree';

export const POOL_FILE = '.lorepool.json';

// The contract's rules for `pool` and `also`, whose schemas are too slow for a hook to load.
const POOL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]{0,63}$/u;
const MOST_OTHER_POOLS = 20;
const MOST_BYTES = 65_536;

/** It names pools and never a server, so a cloned repository cannot send a token anywhere. */
export interface RepositoryPools {
  pool: string;
  /** Read as well, and never written. */
  also: string[];
}

export function repositoryPools(folder: string): RepositoryPools | undefined {
  const file = findPoolFile(folder);
  if (file === undefined) return undefined;
  try {
    return checkPools(fieldsIn(file));
  } catch (cause) {
    throw new LoreError('setup', `${file} cannot be used: ${describeError(cause)}.`, {
      hint: 'Correct it, or delete it and run `lorepool init --pool NAME`.',
    });
  }
}

/** The nearest one within the repository. A worktree without one takes the main worktree's. */
export function findPoolFile(folder: string): string | undefined {
  for (let here = resolve(folder); ; here = dirname(here)) {
    const [file, git] = [join(here, POOL_FILE), join(here, '.git')];
    if (existsSync(file)) return file;
    if (existsSync(git)) return mainWorktreeFile(here);
    if (here === dirname(here)) return undefined;
  }
}

/** Throws the cause alone. Any other field is dropped. */
export function checkPools({ pool, also = [] }: { pool?: unknown; also?: unknown }): RepositoryPools {
  if (pool === undefined) throw new Error('it has no "pool"');
  const own = poolName(pool, '"pool"');
  const others = [also ?? []].flat().map((name) => poolName(name, 'each of "also"'));
  const distinct = new Map(others.map((name) => [name.toLowerCase(), name]));
  distinct.delete(own.toLowerCase());
  if (distinct.size > MOST_OTHER_POOLS) throw new Error(`"also" names more than ${MOST_OTHER_POOLS} pools`);
  return { pool: own, also: [...distinct.values()] };
}

function poolName(value: unknown, field: string): string {
  const name = typeof value === 'string' ? value.trim().normalize() : '';
  if (POOL_NAME.test(name)) return name;
  throw new Error(`${field} must be a pool's name, of up to 64 letters, digits and . _ @ + -`);
}

function fieldsIn(file: string): object {
  // A cloned link may lead to a device or a pipe, which would hang a hook.
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MOST_BYTES) throw new Error('it is not a small, plain file');
  const text = legacyHookDecode(readFileSync(file));
  if (text.trim() === '') throw new Error('it is empty');
  if (/[\uFFFD\0]/.test(text)) throw new Error('it is neither UTF-8 nor UTF-16 with a BOM');
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    // The parser's message would quote the file, which may be a link to a secret.
    throw new Error('it is not plain JSON, such as {"pool": "shop"}, without comments or trailing commas');
  }
}

function mainWorktreeFile(folder: string): string | undefined {
  const main = mainWorktreeOf(folder);
  const file = main && join(main, POOL_FILE);
  return file && existsSync(file) ? file : undefined;
}
