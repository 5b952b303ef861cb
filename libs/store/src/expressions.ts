import { sql, type RawBuilder, type SqlBool } from 'kysely';
import pgvector from 'pgvector';

export type Filter = RawBuilder<SqlBool>;

export const now = sql<Date>`clock_timestamp()`;

/** Always true. A statement of its own that has it commits without waiting for the disk, so a crash may undo it. */
export const UNSYNCED: Filter = sql`(select set_config('synchronous_commit', 'off', true)) = 'off'`;

/** Unlike `in`, it takes an empty list, and one parameter however long the list is. */
export function isAnyOf(column: string, values: readonly string[]): Filter {
  return sql`${sql.ref(column)} = any(${values})`;
}

/** Unlike `<>`, it can use an index. */
export function differsFrom(column: string, value: string): Filter {
  return sql`(${sql.ref(column)} < ${value} or ${sql.ref(column)} > ${value})`;
}

export function hasName(column: string, name: string): Filter {
  return sql`lower(${sql.ref(column)}) = lower(${name})`;
}

/** Nine digits say a 32-bit float exactly, and PGlite is slow to read more. */
export function toVector(values: Float32Array): string {
  return pgvector.toSql(Array.from(values, (value) => Number(value.toPrecision(9)))) as string;
}

export function toJson(value: object | null | undefined): string | null {
  return value === null || value === undefined ? null : JSON.stringify(value);
}
