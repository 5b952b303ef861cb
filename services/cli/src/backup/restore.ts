import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { LoreError } from '@lorepool/contract/light';
import { counted } from '@lorepool/report';
import { checkArchive, hasEmbeddedDatabase, reachPostgres, restore } from '@lorepool/store';
import type { Contents, Reached } from '@lorepool/store';
import { makeDataFolder } from '../daemon/announce';
import { noteStore } from '../daemon/moved-mark';
import { provideAdminToken } from './admin-token';
import type { Place } from './backup';
import { reachFolder } from './folder';
import { summaryOf, type Summary } from './summary';

export async function checkBackup(path: string): Promise<Summary> {
  return summaryOf(resolve(path), await checkFile(resolve(path)));
}

export async function restoreBackup(place: Place, path: string, replace: boolean): Promise<Summary> {
  const file = resolve(path);
  // First: nothing is made, opened or locked for an archive that is of no use.
  const contents = await checkFile(file);
  const target = await reach(place);
  try {
    const foreign = await restore(target, { file, header: contents.header, replace });
    // A serve on Postgres marks the folder itself, and a restore there may be only a rehearsal.
    if (place.databaseUrl === undefined) await noteStore(place.data, undefined);
    const webhooks = contents.rows.webhook ?? 0;
    return summaryOf(file, contents, [
      `${target.name} is ready for \`lorepool serve\`.`,
      await provideAdminToken(target.db, place),
      'What was revoked or erased since the backup is back: do that again.',
      ...(webhooks > 0
        ? [`A daemon on it will call ${counted(webhooks, 'webhook')}, as the original does.`]
        : []),
      ...(foreign.length > 0 ? [`Left out, as lorepool did not make them: ${foreign.join(', ')}.`] : []),
    ]);
  } finally {
    await target.close();
  }
}

async function checkFile(file: string): Promise<Contents> {
  if ((await stat(file).catch(() => undefined))?.isFile() === false) {
    throw new LoreError('invalid_input', `${file} is not a regular file.`, {
      hint: 'Name one backup. It is read twice, first to check it, so it cannot come through a pipe.',
    });
  }
  return checkArchive(file);
}

async function reach({ data, databaseUrl }: Place): Promise<Reached> {
  if (databaseUrl !== undefined) return reachPostgres(databaseUrl);
  await makeDataFolder(data);
  const existed = hasEmbeddedDatabase(data);
  return reachFolder(data).catch((error: unknown) => {
    // Only the engine's own failure has a cause. That is the database which a restore is most often for.
    if (!existed || !(error instanceof LoreError) || error.cause === undefined) throw error;
    throw new LoreError('setup', error.message, {
      hint: 'Nothing was changed. Move that folder away and restore again, or restore into another with --data.',
      cause: error.cause,
    });
  });
}
