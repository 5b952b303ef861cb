// Every capture is a file before it is sent, and stays one until the daemon has taken it.
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { laptopFile, repositoryPools, savedConnection, type Client, type Connection } from '@lorepool/client';
import { LoreError, systemErrorCode, type Request } from '@lorepool/contract/light';
import { digest } from './digest';
import { clearFailure, recordFailure } from './failure';
import { isAnswering, isOutage, isTooSoon } from './outage';

export const SPOOL_FOLDER = laptopFile('spool');
const REFUSED = '.refused.json';

interface Spooled {
  url: string;
  tokenDigest: string;
  /** Where the pool file is looked for, if it named no pool at the time. */
  folder: string;
  request: Request<'capture'>;
}

export async function spool(
  { url, token }: Connection,
  folder: string,
  request: Request<'capture'>,
): Promise<void> {
  const spooled: Spooled = {
    url,
    tokenDigest: digest(token),
    folder,
    request: { ...request, pool: poolIfReadable(folder) },
  };
  const name = join(SPOOL_FOLDER, `${Date.now()}-${process.pid}`);
  await mkdir(SPOOL_FOLDER, { recursive: true, mode: 0o700 });
  await writeFile(`${name}.part`, JSON.stringify(spooled), { mode: 0o600, flush: true });
  await rename(`${name}.part`, `${name}.json`);
}

/** A broken pool file must not lose the capture. It is met again, and reported, when that is sent. */
function poolIfReadable(folder: string): string | undefined {
  try {
    return repositoryPools(folder)?.pool;
  } catch {
    return undefined;
  }
}

/** Oldest first, as a later capture may take back an earlier one. Two hooks may send the same: that adds nothing. */
export async function sendSpooled(
  connection: Connection,
  call: Client,
  { retryRefused = false } = {},
): Promise<void> {
  const names = (existsSync(SPOOL_FOLDER) ? readdirSync(SPOOL_FOLDER) : []).filter(
    (name) => name.endsWith('.json') && (retryRefused || !name.endsWith(REFUSED)),
  );
  for (const file of names.sort().map((name) => join(SPOOL_FOLDER, name))) {
    try {
      await send(file, connection, call);
      if (file.endsWith(REFUSED)) clearFailure('capture');
    } catch (error) {
      // It and those after it stay for the next hook.
      if (isTooSoon(error)) return;
      // A proxy or a fault may refuse this one alone.
      if (isOutage(error) && !(await isAnswering(call))) throw error;
      if (systemErrorCode(error) === 'ENOENT') continue;
      // Set aside, so that it holds up neither the others nor every prompt.
      recordFailure('capture', error);
      if (!file.endsWith(REFUSED)) await rename(file, file.replace(/\.json$/, REFUSED));
    }
  }
}

async function send(file: string, connection: Connection, call: Client): Promise<void> {
  const { url, tokenDigest, folder, request } = JSON.parse(await readFile(file, 'utf8')) as Spooled;
  if (tokenDigest !== digest(connection.token) && !wasReplaced({ url, tokenDigest }, connection)) return;
  const { queued } = await call('capture', {
    ...request,
    pool: request.pool ?? repositoryPools(folder)?.pool,
  });
  if (typeof queued !== 'number') {
    throw new LoreError('unavailable', `${connection.url} did not answer as lorepool does.`, {
      hint: 'Check the address.',
    });
  }
  await rm(file, { force: true });
}

/** No other daemon or person gets a capture, but a new invite to the same daemon takes over the old token's. */
function wasReplaced({ url, tokenDigest }: Pick<Spooled, 'url' | 'tokenDigest'>, now: Connection): boolean {
  const previous = savedConnection('previous');
  const isSaved = savedConnection('agent')?.token === now.token;
  return isSaved && url === now.url && previous !== undefined && digest(previous.token) === tokenDigest;
}
