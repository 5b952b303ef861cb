import { dump, reachPostgres, type Contents } from '@lorepool/store';
import { reachHostSocket } from '../daemon/host-socket';
import { VERSION } from '../package-files';
import { chooseFile, writeArchive } from './archive-file';
import { reachCurrent } from './folder';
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
  const fromDaemon = databaseUrl === undefined && (await reachHostSocket(data, 'backup'));
  if (fromDaemon) return writeArchive(file, fromDaemon);
  const { db, close } = await (databaseUrl === undefined ? reachCurrent(data) : reachPostgres(databaseUrl));
  return writeArchive(file, dump(db, { release: VERSION, sharedConnection: false })).finally(close);
}
