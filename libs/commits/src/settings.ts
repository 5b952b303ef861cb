// The hook is switched on in a clone's own git settings, as its script may serve other people and repositories.
import { askGit, git, repositoryPools } from '@lorepool/client';
import { LIMITS } from '@lorepool/contract/light';
import { readLog } from './log';
import { readMadeHere } from './made-here';
import { ownEmail, resolveCommit } from './repository';

const SECTION = 'lorepool';
/** As long as a capture waits in the spool. */
const CATCH_UP_SECONDS = 30 * 24 * 60 * 60;

type Name = 'commits' | 'pool' | 'since' | 'after';

function readSetting(root: string, name: Name): Promise<string | undefined> {
  return askGit(root, 'config', '--local', '--get', `${SECTION}.${name}`);
}

export async function isSwitchedOn(root: string): Promise<boolean> {
  return (await readSetting(root, 'commits')) === 'true';
}

/** Undefined for the token's default or only one. */
export async function poolOf(folder: string): Promise<string | undefined> {
  return (await readSetting(folder, 'pool')) ?? repositoryPools(folder)?.pool;
}

/** Returns whether anything changed. */
export async function switchOn(root: string, pool: string | undefined): Promise<boolean> {
  const start = (await isSwitchedOn(root))
    ? {}
    : { since: String(nowInSeconds()), after: await resolveCommit(root, 'HEAD'), commits: 'true' };
  const settings = { pool: pool === (await readSetting(root, 'pool')) ? undefined : pool, ...start };
  const changed = Object.entries(settings).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  for (const [name, value] of changed) await git(root, ['config', '--local', `${SECTION}.${name}`, value]);
  return changed.length > 0;
}

export async function switchOff(root: string): Promise<boolean> {
  if ((await readSetting(root, 'commits')) === undefined) return false;
  await git(root, ['config', '--local', '--remove-section', SECTION]);
  return true;
}

/** What the hook answers for, oldest first: this person's commits on local branches since it was switched on. */
export async function listOwnCommits(root: string): Promise<string[]> {
  const [since, after] = [Number(await readSetting(root, 'since')) || 0, await readSetting(root, 'after')];
  const own = await readLog(root, [
    `--max-age=${Math.max(since, nowInSeconds() - CATCH_UP_SECONDS)}`,
    `--max-count=${LIMITS.batchItems}`,
    ...[
      '--fixed-strings',
      '--regexp-ignore-case',
      '--no-mailmap',
      `--committer=<${(await ownEmail(root)) ?? ''}>`,
    ],
    ...['--date-order', '--reverse', '--ignore-missing', '--branches', 'HEAD'],
    ...(after === undefined ? [] : [`^${after}`]),
  ]);
  // It may bear an earlier date.
  const { latest } = await readMadeHere(root);
  const isJustMade =
    latest !== undefined && latest !== after && latest === (await resolveCommit(root, 'HEAD'));
  return [...new Set([...own.map(({ hash }) => hash), ...(isJustMade ? [latest] : [])])];
}

const nowInSeconds = (): number => Math.floor(Date.now() / 1000);
