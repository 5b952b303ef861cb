import { sql } from 'kysely';
import type { Db } from '../tables';
import { damaged, readArchive, type Header, type TableStart, type Values } from './archive';
import { listRowWork, listTables, type Table } from './catalogue';

const BATCH_CHARACTERS = 2 ** 20;

interface Loader {
  add: (values: Values) => Promise<void>;
  flush: () => Promise<void>;
}

/** Fills tables that the archive's own migrations have just made. Returns its tables that those did not make. */
export async function load(trx: Db, file: string, { sequences }: Header): Promise<string[]> {
  const tables = await listTables(trx);
  const rowWork = await listRowWork(trx);
  for (const { drop } of rowWork) await sql.raw(drop).execute(trx);
  // A migration may have put rows in.
  await sql`truncate ${sql.join(tables.map(({ name }) => sql.id(name)))}`.execute(trx);

  const missing = new Set(tables.filter(({ local }) => !local).map(({ name }) => name));
  const foreign: string[] = [];
  let loader: Loader | undefined;
  for await (const entry of readArchive(file)) {
    if (Array.isArray(entry)) await loader?.add(entry);
    else if ('table' in entry) {
      await loader?.flush();
      const table = tables.find(({ name }) => name === entry.table);
      loader = table && loaderOf(trx, table, entry);
      if (!missing.delete(entry.table)) foreign.push(entry.table);
    }
  }
  await loader?.flush();
  if (missing.size > 0) throw damaged(file, `it lacks the table ${[...missing].join(', ')}`);

  for (const { create } of rowWork.reverse()) await sql.raw(create).execute(trx);
  for (const [name, value] of Object.entries(sequences)) {
    await sql`select setval(to_regclass(quote_ident(${name})), ${value}::text::bigint)`.execute(trx);
  }
  return foreign;
}

function loaderOf(trx: Db, table: Table, { columns }: TableStart): Loader {
  // The archive's names only pick columns. What goes into the statement comes from the catalogue.
  const targets = columns.map((name) => {
    const column = table.columns.find((known) => known.name === name);
    if (column) return column;
    throw new Error(`the backup's table ${table.name} has a column ${name}, which lorepool did not make`);
  });
  const names = sql.join(targets.map(({ name }) => sql.id(name)));
  const values = sql.join(targets.map(({ type }, index) => sql.raw(`(line ->> ${index})::${type}`)));

  const batch: string[] = [];
  let size = 0;
  async function flush(): Promise<void> {
    if (batch.length === 0) return;
    size = 0;
    await sql`insert into ${sql.id(table.name)} (${names}) overriding system value select ${values}
      from jsonb_array_elements(${`[${batch.splice(0).join()}]`}::text::jsonb) line`.execute(trx);
  }
  return {
    flush,
    async add(row): Promise<void> {
      const json = JSON.stringify(row);
      batch.push(json);
      if ((size += json.length) >= BATCH_CHARACTERS) await flush();
    },
  };
}
