// A fixture holds one database twice, as a backup and as an embedded data folder, with what its daemon answered.
import { createReadStream, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress } from 'node:zlib';
import { extract } from 'tar';
import { readArchive } from '../../libs/store/src/backup/archive';

const FORMATS = resolve('test/formats');

export function filesOf(format) {
  const folder = join(FORMATS, `format-${format}`);
  const [archive, packed, answers] = ['backup.jsonl.gz', 'pglite.tar.br', 'answers.json'].map((name) =>
    join(folder, name),
  );
  return { folder, archive, packed, answers };
}

export const keptFormats = () =>
  readdirSync(FORMATS).flatMap((name) => /^format-(\d+)$/.exec(name)?.[1] ?? []);

/** `tokens` by person, and `answers` as `{ person, operation, input, reply }`. */
export const recordOf = (format) => JSON.parse(readFileSync(filesOf(format).answers, 'utf8'));

export async function unpackFolder(format, data) {
  mkdirSync(data, { recursive: true, mode: 0o700 });
  const unpack = extract({ cwd: data, preserveOwner: false });
  await pipeline(createReadStream(filesOf(format).packed), createBrotliDecompress(), unpack);
}

/** An archive's header, and its rows by table, each with its values by column. */
export async function contentsOf(file) {
  const tables = {};
  let header, current;
  for await (const entry of readArchive(file)) {
    if (Array.isArray(entry))
      tables[current.table].push(
        Object.fromEntries(current.columns.map((name, index) => [name, entry[index]])),
      );
    else if ('table' in entry) tables[(current = entry).table] = [];
    else header = entry;
  }
  return { header, tables };
}
