// An archive holds everyone's private memories, so no token can ask a running daemon for one.
import type { Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import type { Log } from '@lorepool/contract/light';
import { dump, type Db } from '@lorepool/store';
import { startHostSocket } from '../daemon/host-socket';
import { VERSION } from '../package-files';

/** Sends an archive's text to whoever connects. Returns what stops it. */
export function startBackupSocket(dataFolder: string, db: Db, log: Log): Promise<() => Promise<void>> {
  return startHostSocket(dataFolder, 'backup', log, (socket) => {
    log('A backup is being taken.', { level: 'info' });
    return send(db, socket);
  });
}

/** Resolves once the snapshot is released, whether or not the reader stayed to the end. */
async function send(db: Db, socket: Socket): Promise<void> {
  const closed = finished(socket.resume()).catch(() => undefined);
  for await (const text of dump(db, { release: VERSION, sharedConnection: true })) {
    await new Promise((written) => socket.write(text, written));
    if (!socket.writable) break;
  }
  socket.end();
  await closed;
}
