// A daemon on a filled store, as an agent sees it.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@lorepool/client';
import { openEmbedded } from '@lorepool/store';
import { BUILT } from '../../../tools/eval/model-options';
import { addressOf, startDaemon } from '../../support/daemon';
import { temporaryFolder } from '../../support/processes';
import { CACHE } from '../../support/servers';
import { memories } from './corpus';
import { fill, PERSON, withModels } from './fill';
import { connect } from './timing';

/** A data folder that is kept for later runs, which work on copies. */
export async function filledFolder(embedder, count) {
  const folder = join(CACHE, `bench-${embedder}-${count}`);
  if (existsSync(folder)) return folder;
  console.error(`Storing ${count} memories with ${embedder}, once...`);
  const dataFolder = `${folder}.new`;
  rmSync(dataFolder, { recursive: true, force: true });
  mkdirSync(dataFolder, { recursive: true });
  const store = await openEmbedded({
    dataFolder,
    workerFile: join(BUILT, 'pglite-worker.js'),
    log: console.error,
  });
  await withModels(embedder, (models) => fill(store.db, models, memories(count))).finally(store.close);
  renameSync(dataFolder, folder);
  return folder;
}

export async function serveEmbedded(embedder, count) {
  const data = temporaryFolder();
  cpSync(await filledFolder(embedder, count), data, { recursive: true });
  return serve(data, ['--embedder', embedder]);
}

export async function serve(data, flags) {
  const daemon = await startDaemon(data, flags);
  const admin = createClient(daemon.url, addressOf(daemon).adminToken);
  const { token } = await admin('token_issue', { user: PERSON, kind: 'agent' });
  const [tool, http] = [await connect(`${daemon.url}/mcp`, token), createClient(daemon.url, token)];
  const unchecked = async () => (await http('conflict_check', { limit: 1 })).unchecked;
  return {
    pid: daemon.pid,
    http,
    unchecked,
    whoami: () => tool('whoami', {}),
    async recall(query, filters) {
      const { results, notices } = (await tool('recall', { query, limit: 10, ...filters })).structuredContent;
      if (results.length === 0 || /keywords alone|smaller one/.test(notices.join()))
        throw new Error(`recall did not search with its own model for "${query}".`);
    },
    async remember(text, waitMs = 0) {
      const { status, checked } = (await tool('remember', { text, wait_ms: waitMs })).structuredContent;
      if (status !== 'stored' || (waitMs > 0 && !checked))
        throw new Error(`remember answered ${status}, unchecked.`);
    },
    async stop() {
      await daemon.stop();
      rmSync(data, { recursive: true });
    },
  };
}
