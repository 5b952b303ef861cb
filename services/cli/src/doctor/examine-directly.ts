// Loaded only where the daemon cannot answer, as the store and the models are slow to import.
import { readWork } from '@lorepool/bus';
import { fine, problemFrom, warning, type Finding } from '@lorepool/connect';
import { EMBEDDER, inspectModel, JUDGE, MPNET, SCREENER } from '@lorepool/models';
import { hasEmbeddedDatabase, reachPostgres, type Reached } from '@lorepool/store';
import { reachCurrent } from '../backup/folder';
import { databaseUrlOf } from '../daemon/database-url';
import type { DatabaseSettings } from '../daemon/server-options';
import { modelOptions } from '../model-options';
import { logToStderr } from '../status-display';
import type { Examination } from './examine-daemon';
import { workFindings } from './status-findings';

const STILL_STARTING = 'It may be a daemon that is still starting, a backup or a restore. Give it time.';

/** It is neither migrated nor changed. `data` is given only if no daemon answers on that folder. */
export async function examineStore(
  data: string | undefined,
  settings: DatabaseSettings,
): Promise<Examination> {
  try {
    const store = await reachStore(data, await databaseUrlOf(settings));
    if (store === undefined) {
      const fix = 'If it is on Postgres, add --database-url.';
      return {
        findings: [warning('store', 'The last write and the backlog are not known without it.', fix)],
      };
    }
    const status = await readWork(store.db).finally(store.close);
    return { findings: [fine('store', `${store.name} was read directly.`), ...workFindings(status)], status };
  } catch (error) {
    const finding = problemFrom('store', error);
    // The lock's own advice is for a second daemon, and would have the operator stop the only one.
    if (finding.message.includes('is locked')) finding.fix = STILL_STARTING;
    return { findings: [finding] };
  }
}

async function reachStore(data: string | undefined, url: string | undefined): Promise<Reached | undefined> {
  if (url !== undefined) return reachPostgres(url);
  return data !== undefined && hasEmbeddedDatabase(data) ? reachCurrent(data) : undefined;
}

export async function examineModelCache(): Promise<Finding> {
  const folders = modelOptions(logToStderr);
  const lacking: string[] = [];
  try {
    for (const spec of [EMBEDDER, MPNET, SCREENER, JUDGE]) {
      const state = await inspectModel(spec, folders);
      if (state !== 'ready') lacking.push(`${spec.repository} is ${state}`);
    }
  } catch (error) {
    return problemFrom('model cache', error);
  }
  return lacking.length === 0
    ? fine('model cache', `Every model is whole in ${folders.cacheFolder}.`)
    : warning(
        'model cache',
        `In ${folders.cacheFolder}, ${lacking.join(', ')}.`,
        "Run `lorepool models pull`, or set LOREPOOL_MODELS to the daemon's folder.",
      );
}
