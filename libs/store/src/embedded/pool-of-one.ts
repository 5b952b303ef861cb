import { describeError, describeFault, type Log } from '@lorepool/contract';
import { Mutex } from 'async-mutex';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { DISK_FULL, freeBytes, WORKING_BYTES } from '../disk';
import { startEngine, type Engine } from './engine';
import type { QueryRows } from './messages';
import type { Reserve } from './reserve';

const RESTART_PAUSE_MS = 2000;
const CANNOT_CONNECT_NOW = '57P03';

export interface Care {
  log?: Log;
  reserve?: Reserve;
}

/**
 * Whoever holds the mutex has the one connection, which keeps transactions apart. After a panic, as on a full
 * write-ahead log, PGlite would hang on every query: the next to connect starts it again, and it recovers.
 */
export async function poolOfOne(
  folder: string,
  workerFile: string,
  { log, reserve }: Care,
): Promise<PostgresPool> {
  const mutex = new Mutex();
  const start = (): Promise<Engine> => startEngine(workerFile, { task: 'serve', folder });
  reserve?.releaseIfNeeded();
  let engine = await start();
  let client = clientOf(engine, mutex);
  let outage: { problem: string; triedAt: number } | undefined;

  async function restart(failure: Error): Promise<void> {
    if (outage === undefined)
      log?.(`The database stopped (${describeFault(failure)}). It starts again as soon as it can.`);
    outage ??= { problem: failure.message, triedAt: -Infinity };
    await engine.terminate();
    if (freeBytes(folder) < WORKING_BYTES) throw refusal(DISK_FULL, outage.problem);
    if (performance.now() - outage.triedAt < RESTART_PAUSE_MS)
      throw refusal(CANNOT_CONNECT_NOW, outage.problem);
    engine = await start().catch((error: unknown) => {
      outage = { problem: describeError(error), triedAt: performance.now() };
      throw refusal(CANNOT_CONNECT_NOW, outage.problem);
    });
    // A new client, so that no transaction of the last life can go on in this one.
    client = clientOf(engine, mutex);
    outage = undefined;
    log?.('The database has recovered.', { level: 'info' });
  }

  return {
    async connect(): Promise<PostgresPoolClient> {
      await mutex.acquire();
      try {
        reserve?.releaseIfNeeded();
        const failure = engine.failure();
        if (failure) await restart(failure);
        return client;
      } catch (error) {
        mutex.release();
        throw error;
      }
    },
    async end(): Promise<void> {
      await mutex.acquire();
      // Without its last checkpoint, the next start recovers from the log.
      await engine.ask({ type: 'close' }).catch(() => undefined);
      await engine.terminate();
    },
  };
}

function clientOf(engine: Engine, mutex: Mutex): PostgresPoolClient {
  return {
    // Kysely reads the row count only after a command that changes rows.
    query: async (text: string, parameters: unknown[]): Promise<QueryRows & { command: string }> => ({
      command: 'UPDATE',
      ...(await engine.ask({ type: 'query', text, parameters })),
    }),
    release: (): void => mutex.release(),
  } as unknown as PostgresPoolClient;
}

/** As Postgres would refuse. A LoreError would become the outcome of the command that met it. */
function refusal(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}
