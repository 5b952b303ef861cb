// How `backup` reaches the database of a running embedded daemon. An archive holds everyone's private memories,
// so no token can ask for one: it takes a socket that only the data folder's owner can open.
import { once } from 'node:events';
import { chmod, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import { describeError, LoreError, systemErrorCode, type Log } from '@lorepool/contract/light';
import { dump, type Db } from '@lorepool/store';
import { VERSION } from '../package-files';

/** The system cuts a longer socket path, at 104 bytes on macOS. */
const LONGEST_PATH = 100;

const socketFolder = (dataFolder: string): string => resolve(dataFolder, 'backup');

/** Sends an archive's text to whoever connects. The caller holds the folder's lock. Returns what stops it. */
export async function startBackupSocket(dataFolder: string, db: Db, log: Log): Promise<() => Promise<void>> {
  const folder = socketFolder(dataFolder);
  const file = join(folder, 'socket');
  const sending = new Map<Socket, Promise<void>>();
  const server = createServer((socket) => {
    log('A backup is being taken.');
    sending.set(
      socket,
      send(db, socket).finally(() => sending.delete(socket)),
    );
  });

  try {
    // The folder's mode, unlike the socket's own, holds from the start and on every system.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await chmod(folder, 0o700);
    await rm(file, { force: true });
    await byShortPath(folder, (path) => once(server.listen(path), 'listening'));
  } catch (error) {
    log(`A backup will need this daemon stopped, as ${file} cannot be made: ${describeError(error)}.`);
    return () => Promise.resolve();
  }

  return async () => {
    server.close();
    for (const socket of sending.keys()) socket.destroy();
    await Promise.all([...sending.values(), rm(file, { force: true })]);
  };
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

/** The text of an archive, or undefined if no embedded daemon runs on this folder. */
export async function askDaemon(dataFolder: string): Promise<Socket | undefined> {
  try {
    return await byShortPath(socketFolder(dataFolder), async (path) => {
      const socket = connect(path);
      await once(socket, 'connect');
      return socket;
    });
  } catch (cause) {
    if (['ENOENT', 'ENOTDIR', 'ENOTSOCK', 'ECONNREFUSED'].includes(systemErrorCode(cause) ?? ''))
      return undefined;
    throw new LoreError(
      'setup',
      `The data folder ${dataFolder} cannot be reached: ${describeError(cause)}.`,
      {
        hint: 'Run this as the user that the daemon runs as.',
        cause,
      },
    );
  }
}

async function byShortPath<Result>(folder: string, use: (path: string) => Promise<Result>): Promise<Result> {
  const path = join(folder, 'socket');
  if (Buffer.byteLength(path) <= LONGEST_PATH) return use(path);
  const temporary = await mkdtemp(join(tmpdir(), 'lorepool-'));
  try {
    await symlink(folder, join(temporary, 'link'));
    return await use(join(temporary, 'link', 'socket'));
  } finally {
    await rm(temporary, { recursive: true });
  }
}
