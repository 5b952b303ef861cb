// A data folder keeps its embedded database after a move to Postgres, and a backup of that would look like a good one.
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasEmbeddedDatabase } from '@lorepool/store';

export const movedMark = (data: string): string => join(data, 'moved-to-postgres');

export const hasMoved = (data: string): boolean => existsSync(movedMark(data));

/** Call it with the store that the folder's daemon has from now on. */
export async function noteStore(data: string, databaseUrl: string | undefined): Promise<void> {
  if (databaseUrl === undefined) await rm(movedMark(data), { force: true });
  else if (hasEmbeddedDatabase(data)) await writeFile(movedMark(data), '');
}
