// How a command on the host reaches the database of a running embedded daemon, for what no token may ask:
// through a socket that only the data folder's owner can open.
import { once } from 'node:events';
import { chmod, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describeError, LoreError, systemErrorCode, type Log } from '@lorepool/contract/light';

/** Each has a folder of that name in the data folder. */
type Purpose = 'backup' | 'recovery';

/** The system cuts a longer socket path, at 104 bytes on macOS. */
const LONGEST_PATH = 100;
const NOBODY_LISTENS = ['ENOENT', 'ENOTDIR', 'ENOTSOCK', 'ECONNREFUSED'];

/** The caller holds the folder's lock. `serve` never rejects. Returns what stops it. */
export async function startHostSocket(
  dataFolder: string,
  purpose: Purpose,
  log: Log,
  serve: (socket: Socket) => Promise<void>,
): Promise<() => Promise<void>> {
  const folder = resolve(dataFolder, purpose);
  const file = join(folder, 'socket');
  const serving = new Map<Socket, Promise<void>>();
  const server = createServer((socket) => {
    serving.set(
      socket,
      serve(socket).finally(() => serving.delete(socket)),
    );
  });

  try {
    // The folder's mode, unlike the socket's own, holds from the start and on every system.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await chmod(folder, 0o700);
    await rm(file, { force: true });
    await byShortPath(folder, (path) => once(server.listen(path), 'listening'));
  } catch (error) {
    log(`A ${purpose} will need this daemon stopped, as ${file} cannot be made: ${describeError(error)}.`);
    return () => Promise.resolve();
  }

  return async () => {
    server.close();
    for (const socket of serving.keys()) socket.destroy();
    await Promise.all([...serving.values(), rm(file, { force: true })]);
  };
}

/** Undefined if no embedded daemon runs on this folder. */
export async function reachHostSocket(dataFolder: string, purpose: Purpose): Promise<Socket | undefined> {
  try {
    return await byShortPath(resolve(dataFolder, purpose), async (path) => {
      const socket = connect(path);
      await once(socket, 'connect');
      return socket;
    });
  } catch (cause) {
    if (NOBODY_LISTENS.includes(systemErrorCode(cause) ?? '')) return undefined;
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
