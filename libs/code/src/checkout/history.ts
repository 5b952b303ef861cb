// What git knows of how this checkout stands to the one that was indexed.
import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { askGit, gitList } from '@lorepool/client';
import type { CodeIndex } from '@lorepool/contract/light';
import type { Checkout } from './checkout';

export async function sharesHistory({ root }: Checkout, { commit }: CodeIndex): Promise<boolean> {
  return commit !== null && (await askGit(root, 'merge-base', commit, 'HEAD')) !== undefined;
}

/** Whether indexing this checkout would take back commits that the index has. */
export async function isBehind(
  { root, commit, committedAt = '' }: Checkout,
  index: CodeIndex,
): Promise<boolean> {
  if (index.commit === null || index.commit === commit) return false;
  if (commit === undefined) return true;
  const leadsTo = async (earlier: string, later: string): Promise<boolean> =>
    (await askGit(root, 'merge-base', '--is-ancestor', earlier, later)) !== undefined;
  if (await leadsTo(index.commit, commit)) return false;
  if (await leadsTo(commit, index.commit)) return true;

  // CI fetches only the last commit.
  if ((await askGit(root, 'rev-parse', '--is-shallow-repository')) === 'true')
    return committedAt < (index.committed_at ?? '');
  // This branch once had it, so it was amended or rebased here.
  const branch = (await askGit(root, 'symbolic-ref', '--quiet', 'HEAD')) ?? 'HEAD';
  return !(await askGit(root, 'rev-list', '--walk-reflogs', branch, '--'))?.includes(index.commit);
}

/**
 * Tells when a file changed or went, which may be long before this run: a memory that was written in between
 * is about the new code. A time before the last run cannot be that of the change.
 */
export async function changeTimes(
  checkout: Checkout,
  index: CodeIndex | null,
): Promise<(path: string) => string | undefined> {
  if (!index?.refreshed_at) return () => undefined;
  const lastRun = Date.parse(index.refreshed_at);
  const committed = index.commit === null ? undefined : await commitTimes(checkout, index.commit);
  return (path) => {
    const times = [writtenAt(join(checkout.root, path)), committed?.get(path) ?? 0];
    const earliest = Math.min(...times.filter((time) => time > lastRun));
    return earliest < Date.now() ? new Date(earliest).toISOString() : undefined;
  };
}

/** When each file that is as it was committed last reached this branch. */
async function commitTimes({ root, commit }: Checkout, since: string): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  if (commit === undefined || commit === since) return times;
  const names = ['-z', '--name-only', '--no-renames'];
  const [log, edited] = await Promise.all([
    gitList(root, [
      'log',
      ...names,
      '--first-parent',
      '-m',
      '--reverse',
      '--format=/%ct',
      `${since}..${commit}`,
      '--',
    ]),
    gitList(root, ['diff', ...names, commit, '--']),
  ]).catch((): [string[], string[]] => [[], []]);
  let time = 0;
  for (const row of log) {
    // Git drops the fraction of a second.
    if (row.startsWith('/')) time = (Number(row.slice(1)) + 1) * 1000;
    else times.set(row.replace(/^\n/, ''), time);
  }
  for (const path of edited) times.delete(path);
  return times;
}

/** A file that is gone went no later than its folder last changed. */
function writtenAt(file: string): number {
  try {
    return Math.ceil(lstatSync(file).ctimeMs);
  } catch {
    return file === dirname(file) ? 0 : writtenAt(dirname(file));
  }
}
