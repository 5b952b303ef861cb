import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { connect } from 'node:net';
import { LoreError } from '@lorepool/contract/light';
import { hasEmbeddedDatabase, reachEmbedded, type Reached } from '@lorepool/store';
import { localDaemon } from '../daemon/local-daemon';
import { requireNotMoved } from '../daemon/moved-mark';
import { addressFile } from '../folders';
import { bundledFile } from '../package-files';

/** The same as `reachFolder`, for a database that must be there and be the daemon's own. */
export async function reachCurrent(data: string): Promise<Reached> {
  requireNotMoved(data);
  if (hasEmbeddedDatabase(data)) return reachFolder(data);
  throw new LoreError('setup', `There is no embedded database in ${data}.`, {
    hint: "Name the daemon's folder with --data, or its Postgres with --database-url.",
  });
}

/** The embedded database of a folder on which no daemon runs. */
export async function reachFolder(data: string): Promise<Reached> {
  const user = process.getuid?.();
  // Root's new files in there would keep the daemon from starting.
  if (user === 0 && (await stat(data)).uid !== user) {
    throw new LoreError('setup', `The data folder ${data} belongs to another user.`, {
      hint: 'Run this as that user, such as with sudo -u.',
    });
  }
  // One on Postgres takes no lock, and may have left an old embedded database behind.
  const url = localDaemon(data)?.url;
  if (url !== undefined && (await listens(url))) {
    throw new LoreError('setup', `A daemon runs on the data folder ${data}, at ${url}.`, {
      hint: `Nothing was changed. Stop it or, if it is on Postgres, give its --database-url. If that address is another program's by now, delete ${addressFile(data)}.`,
    });
  }
  return reachEmbedded(data, bundledFile('pglite-worker.js'));
}

async function listens(url: string): Promise<boolean> {
  if (!URL.canParse(url)) return false;
  const { hostname, port, protocol } = new URL(url);
  const socket = connect(Number(port) || (protocol === 'https:' ? 443 : 80), hostname.replace(/^\[|]$/g, ''));
  return once(socket, 'connect', { signal: AbortSignal.timeout(2000) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
