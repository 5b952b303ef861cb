// A statement costs more on its way than in the database, so writes that need no answer travel as one.
import { sql, type RawBuilder, type Selectable } from 'kysely';
import type { Db, Tables } from './tables';

export type Write = RawBuilder<unknown> | undefined;

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The rows have the same columns, with values as they are read. They go as one parameter, however many they are. */
export function insertion<Table extends keyof Tables>(
  table: Table,
  rows: Partial<Selectable<Tables[Table]>>[],
): Write {
  const columns = Object.keys(rows[0] ?? {}) as (keyof Selectable<Tables[Table]> & string)[];
  if (columns.length === 0) return undefined;
  const names = columns.map(snakeCase);
  const records = rows.map((row) =>
    Object.fromEntries(columns.map((column, at) => [names[at] ?? '', row[column]])),
  );
  // A text that was cut may end in half a character, which JSON in Postgres refuses.
  const json = JSON.stringify(records, (_, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  );
  const [into, list] = [sql.raw(snakeCase(table)), sql.raw(names.join(', '))];
  return sql`insert into ${into} (${list}) select ${list} from json_populate_recordset(null::${into}, ${json}::text::json)`;
}

/** All or nothing. None of them sees what another writes, but foreign keys are checked at the end. */
export async function writeTogether(db: Db, writes: Write[]): Promise<void> {
  const steps = writes.flatMap((write, at) => (write ? sql`${sql.raw(`step_${at}`)} as (${write})` : []));
  if (steps.length > 0) await sql`with ${sql.join(steps)} select`.execute(db);
}
