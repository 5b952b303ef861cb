import { LoreError } from '@lorepool/contract/light';
import { dump, hasEmbeddedDatabase, reachPostgres, type Contents } from '@lorepool/store';
import { reachHostSocket } from '../daemon/host-socket';
import { hasMoved, movedMark } from '../daemon/moved-mark';
import { VERSION } from '../package-files';
import { chooseFile, writeArchive } from './archive-file';
import { reachFolder } from './folder';
import { summaryOf, type Summary } from './summary';

/** With a URL, the folder holds only the admin's token. */
export interface Place {
  data: string;
  databaseUrl: string | undefined;
}

export async function backUp(place: Place, path: string, force: boolean): Promise<Summary> {
  const file = await chooseFile(path, force);
  return summaryOf(file, await copy(place, file), [
    `It was taken from ${place.databaseUrl === undefined ? place.data : 'Postgres'}.`,
    "Everyone's private memories are in it, unencrypted. Guard it as you guard the database.",
  ]);
}

async function copy({ data, databaseUrl }: Place, file: string): Promise<Contents> {
  if (databaseUrl === undefined) {
    const fromDaemon = await reachHostSocket(data, 'backup');
    if (fromDaemon) return writeArchive(file, fromDaemon);
    if (hasMoved(data)) {
      throw new LoreError(
        'setup',
        `The daemon of ${data} last ran on Postgres, so the database in it is an old one.`,
        {
          hint: `Give --database-url. To back up the old one all the same, delete ${movedMark(data)}.`,
        },
      );
    }
    if (!hasEmbeddedDatabase(data)) {
      throw new LoreError('setup', `There is no embedded database in ${data}.`, {
        hint: "Name the daemon's folder with --data, or its Postgres with --database-url.",
      });
    }
  }
  const { db, close } = await (databaseUrl === undefined ? reachFolder(data) : reachPostgres(databaseUrl));
  return writeArchive(file, dump(db, { release: VERSION, sharedConnection: false })).finally(close);
}
