import { isAnyOf } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { IS_OPEN } from '../feedback/reports';
import { MOST_PIECES, quote, type Piece } from './piece';

/** On the memories of the agent's person. It holds nothing that a reporter wrote, not even a token's label. */
export async function findReports({ db, access }: Reader): Promise<Piece[]> {
  const reported = await db
    .selectFrom('feedback')
    .innerJoin('memory', 'memory.id', 'feedback.memoryId')
    .select([
      'memory.id',
      'memory.text',
      sql<string[]>`array_agg(feedback.id)`.as('reportIds'),
      sql<string>`string_agg(distinct verdict, ' and ')`.as('verdicts'),
    ])
    .where('untoldTo', '=', access.actor.id)
    .where(IS_OPEN)
    .where(access.filter('read', 'Memory', 'memory'))
    .groupBy('memory.id')
    .orderBy('memory.id')
    .limit(MOST_PIECES)
    .execute();
  return reported.map(({ id, text, reportIds, verdicts }) => ({
    text:
      `Your memory ${id} was reported as ${verdicts}, and is still active. It says: ${quote(text)}. ` +
      'Tell the user, who can read why in the dashboard or with `lorepool feedback`.',
    markTold: () =>
      db.updateTable('feedback').set({ untoldTo: null }).where(isAnyOf('id', reportIds)).execute(),
  }));
}
