import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Log } from '@lorepool/contract';
import type { PostgresPool } from 'kysely';
import { openStore, type Store } from '../store';
import { startEngine } from './engine';
import { lockFolder } from './folder-lock';
import { poolOfOne, type Care } from './pool-of-one';
import { keepReserve } from './reserve';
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
  const reserve = keepReserve(dataFolder);
  let store: Store;
  try {
    store = await openStore(await startEmbedded(dataFolder, workerFile, { log, reserve }));
  } catch (error) {
    await reserve.stop();
    unlock();
    throw error;
  }

  const stopUpkeep = startUpkeep(store.db, log);
  return {
    ...store,
    close: async (): Promise<void> => {
      stopUpkeep();
      await Promise.all([store.close(), reserve.stop()]);
      unlock();
    },
  };
}

/** The folder's database as it is, or an empty one. The caller holds the folder's lock. */
export async function startEmbedded(
  dataFolder: string,
  workerFile: string,
  care: Care = {},
): Promise<PostgresPool> {
  const folder = join(dataFolder, 'pglite');
  // In a worker of its own, whose end gives back the memory that it takes.
  if (!existsSync(folder)) await (await startEngine(workerFile, { task: 'create', folder })).terminate();
  return poolOfOne(folder, workerFile, care);
}
