// A data folder keeps its embedded database after a move to Postgres, with the tokens and the text of that day.
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LoreError } from '@lorepool/contract/light';
import { hasEmbeddedDatabase } from '@lorepool/store';

const movedMark = (data: string): string => join(data, 'moved-to-postgres');

/** Call it before the embedded database is taken for the daemon's. */
export function requireNotMoved(data: string): void {
  if (!existsSync(movedMark(data))) return;
  throw new LoreError(
    'setup',
    `The daemon of ${data} last ran on Postgres, so the database in it is an old one.`,
    {
      hint: `Give --database-url. To use the old one all the same, delete ${movedMark(data)}.`,
    },
  );
}

/** Call it with the store that the folder's daemon has from now on. */
export async function noteStore(data: string, databaseUrl: string | undefined): Promise<void> {
  if (databaseUrl === undefined) await rm(movedMark(data), { force: true });
  else if (hasEmbeddedDatabase(data)) await writeFile(movedMark(data), '');
}
