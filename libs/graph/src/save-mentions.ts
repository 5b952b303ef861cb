import type { Db } from '@lorepool/store';
import { extract } from './extract/extract';
import type { Extractable } from './extract/structure';

/** Raise it when extraction changes, and every memory is read again in the background. */
export const GRAPH_VERSION = 3;

/** Replaces what was extracted from the memory before. */
export async function saveMentions(trx: Db, memory: Extractable & { id: string }): Promise<void> {
  const { mentions, relations } = extract(memory);
  const memoryId = memory.id;
  const { poolId } = await trx
    .with('mentions', (db) => db.deleteFrom('mention').where('memoryId', '=', memoryId))
    .with('relations', (db) => db.deleteFrom('relation').where('memoryId', '=', memoryId))
    .selectFrom('memory')
    .select('poolId')
    .where('id', '=', memoryId)
    .executeTakeFirstOrThrow();

  const mentionRows = mentions.map(({ span, ...mention }) => ({
    ...mention,
    memoryId,
    poolId,
    spanStart: span?.[0] ?? null,
    spanEnd: span?.[1] ?? null,
  }));
  const relationRows = relations.map(({ from, to, span, ...relation }) => ({
    ...relation,
    memoryId,
    poolId,
    fromKey: from,
    toKey: to,
    spanStart: span[0],
    spanEnd: span[1],
  }));
  if (mentionRows.length > 0) await trx.insertInto('mention').values(mentionRows).execute();
  if (relationRows.length > 0) await trx.insertInto('relation').values(relationRows).execute();
}
