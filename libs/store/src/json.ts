import type { ColumnType } from 'kysely';

/** Read as a value, written as JSON text: `pg` would send an array as a Postgres array. */
export type Json<Value> = ColumnType<Value, string | Extract<Value, null>, string | Extract<Value, null>>;
