import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describeError, LoreError, type Log } from '@lorepool/contract';
import { Mutex } from 'async-mutex';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { openStore, type Store } from '../store';
import { lockFolder } from './folder-lock';
import type { QueryRows, WorkerReply, WorkerRequest, WorkerTask } from './messages';
import { startUpkeep } from './upkeep';

export interface EmbeddedOptions {
  /** An existing folder, locked until the store is closed. */
  dataFolder: string;
  /** The built `pglite-worker`. */
  workerFile: string;
  log: Log;
}

export async function openEmbedded({ dataFolder, workerFile, log }: EmbeddedOptions): Promise<Store> {
  const unlock = lockFolder(dataFolder);
  let store: Store;
  try {
    store = await openStore(await startEmbedded(dataFolder, workerFile));
  } catch (error) {
    unlock();
    throw error;
  }

  const stopUpkeep = startUpkeep(store.db, log);
  return {
    ...store,
    close: async (): Promise<void> => {
      stopUpkeep();
      await store.close();
      unlock();
    },
  };
}

/** The folder's database as it is, or an empty one. The caller holds the folder's lock. */
export async function startEmbedded(dataFolder: string, workerFile: string): Promise<PostgresPool> {
  const folder = join(dataFolder, 'pglite');
  // In a worker of its own, whose end gives back the memory that it takes.
  if (!existsSync(folder)) await (await startWorker(workerFile, { task: 'create', folder })).terminate();
  return poolOfOne(await startWorker(workerFile, { task: 'serve', folder }));
}

async function startWorker(workerFile: string, workerData: WorkerTask): Promise<Worker> {
  const worker = new Worker(workerFile, { workerData });
  try {
    await once(worker, 'message');
    return worker;
  } catch (cause) {
    throw new LoreError(
      'setup',
      `The database in ${workerData.folder} could not be opened: ${describeError(cause)}.`,
      {
        hint: 'Check the free space and the permissions of that folder, or choose another with --data.',
        cause,
      },
    );
  }
}

/** Whoever holds the mutex has the one connection, which keeps transactions apart. */
function poolOfOne(worker: Worker): PostgresPool {
  const mutex = new Mutex();

  const ask = async (request: WorkerRequest): Promise<QueryRows> => {
    worker.postMessage(request);
    const [reply] = (await once(worker, 'message')) as [WorkerReply];
    if ('error' in reply) throw Object.assign(new Error(reply.error.message), { code: reply.error.code });
    return reply.result;
  };

  const client = {
    // Kysely reads the row count only after a command that changes rows.
    query: async (text: string, parameters: unknown[]): Promise<QueryRows & { command: string }> => ({
      command: 'UPDATE',
      ...(await ask({ type: 'query', text, parameters })),
    }),
    release: (): void => mutex.release(),
  } as unknown as PostgresPoolClient;

  return {
    connect: () => mutex.acquire().then(() => client),
    end: async (): Promise<void> => {
      await mutex.acquire();
      await ask({ type: 'close' });
      await worker.terminate();
    },
  };
}
