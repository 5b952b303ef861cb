import type { Db, Row } from '@lorepool/store';

/** Raise it when extraction changes, and every memory is read again in the background. */
export const GRAPH_VERSION = 0;

/** Replaces what was extracted from the memory before. */
export async function saveMentions(
  _trx: Db,
  _memory: Pick<
    Row<'memory'>,
    'id' | 'text' | 'title' | 'kind' | 'tags' | 'scope' | 'source' | 'paths' | 'rejected'
  >,
): Promise<void> {}
