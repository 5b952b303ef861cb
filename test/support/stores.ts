import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { openEmbedded, openPostgres } from '@lorepool/store';
import { inject, test } from 'vitest';
import { temporaryFolder } from './processes';
import { createDatabase } from './servers';

/** Undefined where Postgres and NATS cannot be had, which the set-up has said loudly. */
export const servers = inject('servers');
export const withServers = test.skipIf(servers === undefined);

export const PGLITE_WORKER = resolve('dist/pglite-worker.js');

/** Each opens an empty store. */
export const ENGINES = {
  async PGlite() {
    const dataFolder = temporaryFolder();
    const store = await openEmbedded({ dataFolder, workerFile: PGLITE_WORKER, log: console.error });
    return { ...store, close: () => store.close().then(() => rmSync(dataFolder, { recursive: true })) };
  },
  Postgres: async () => openPostgres(await createDatabase(servers.postgresUrl)),
};
