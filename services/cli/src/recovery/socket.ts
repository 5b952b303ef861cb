// One line of JSON each way.
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { describeError, LoreError, type ErrorBody, type Log } from '@lorepool/contract/light';
import { recoverAdmin, type Recovered, type Recovery } from '@lorepool/operations';
import type { Db } from '@lorepool/store';
import { reachHostSocket, startHostSocket } from '../daemon/host-socket';

type Reply = Recovered | { error: ErrorBody };

/** Returns what stops it. */
export function startRecoverySocket(dataFolder: string, db: Db, log: Log): Promise<() => Promise<void>> {
  return startHostSocket(dataFolder, 'recovery', log, async (socket) => {
    const line = await firstLine(socket);
    if (line !== undefined) socket.write(`${JSON.stringify(await answer(db, line, log))}\n`);
    socket.end();
  });
}

/** Undefined if no embedded daemon runs on this folder. */
export async function askDaemon(dataFolder: string, recovery: Recovery): Promise<Recovered | undefined> {
  const socket = await reachHostSocket(dataFolder, 'recovery');
  if (socket === undefined) return undefined;
  socket.write(`${JSON.stringify(recovery)}\n`);
  const line = await firstLine(socket).finally(() => socket.destroy());
  if (line === undefined)
    throw new LoreError('unavailable', 'The daemon stopped before it answered.', { hint: 'Run this again.' });
  const reply = JSON.parse(line) as Reply;
  if ('error' in reply) throw LoreError.fromBody(reply.error);
  return reply;
}

async function answer(db: Db, line: string, log: Log): Promise<Reply> {
  try {
    const recovered = await recoverAdmin(db, JSON.parse(line) as Recovery);
    log(`The admin token ${recovered.id} was issued on the host.`);
    return recovered;
  } catch (error) {
    if (error instanceof LoreError) return { error: error.toBody() };
    const message = `No token was issued: ${describeError(error)}.`;
    return { error: { code: 'internal', message, hint: 'Stop the daemon, and run this again.' } };
  }
}

/** Undefined if the other end goes away first. */
function firstLine(socket: Socket): Promise<string | undefined> {
  const lines = createInterface({ input: socket.on('error', () => undefined) }).on('error', () => undefined);
  const line = once(lines, 'line').then(([text]) => text as string);
  return Promise.race([line, once(socket, 'close').then(() => undefined)]).catch(() => undefined);
}
