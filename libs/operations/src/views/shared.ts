import { QUOTED_DATA_NOTICE, type Author, type Memory } from '@lorepool/contract';
import type { Content } from '@lorepool/memories';
import { sql, type RawBuilder } from 'kysely';

/** The notices of any result that holds other people's text. */
export const QUOTED = [QUOTED_DATA_NOTICE];

export function nameOf(table: 'person' | 'pool', idColumn: string): RawBuilder<string> {
  return sql`(select name from ${sql.table(table)} named where named.id = ${sql.ref(idColumn)})`;
}

export function authorOf(row: { author: string; tokenLabel: string | null }): Author {
  return { user: row.author, token_label: row.tokenLabel };
}

export function contentView(row: Content): Omit<Content, 'asOf' | 'frontMatter'> & Pick<Memory, 'as_of'> {
  const { text, kind, title, tags, key, scope, source, asOf, paths, rejected } = row;
  return { text, kind, title, tags, key, scope, source, as_of: asOf.toISOString(), paths, rejected };
}
