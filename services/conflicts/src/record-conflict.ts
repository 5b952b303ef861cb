import { SEVERITIES } from '@lorepool/contract';
import { LIVE_STATUSES, type MemoryRow } from '@lorepool/memories';
import { conflictIdOf, isAnyOf, now, type Db, type Row } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Finding } from './judge-candidates';

/** The transaction holds the pool's lock, so neither side can be retired between the check and the insert. */
export async function recordConflict(
  trx: Db,
  memory: MemoryRow,
  { other, clashes }: Finding,
  model: string,
): Promise<void> {
  const live = await trx
    .selectFrom('memory')
    .select('id')
    .where(isAnyOf('id', [memory.id, other.id]))
    .where('status', 'in', LIVE_STATUSES)
    .execute();
  if (live.length < 2) return;

  const dismissals = await inheritedDismissals(trx, memory.id, other.id);
  const fresh = clashes.find(({ hash }) => !dismissals.some(({ clashHashes }) => clashHashes.includes(hash)));
  const { severity, kind, confidence, explanation, spans, hash } = fresh ?? clashes[0];
  const [own, theirs] = [
    { ...memory, span: spans[0] },
    { ...other, span: spans[1] },
  ];
  const [a, b] =
    (own.asOf.getTime() - theirs.asOf.getTime() || own.seq - theirs.seq) < 0 ? [own, theirs] : [theirs, own];

  await trx
    .insertInto('conflict')
    .values({
      id: conflictIdOf(a.id, b.id),
      poolId: memory.poolId,
      aId: a.id,
      bId: b.id,
      aSpan: a.span,
      bSpan: b.span,
      privateTo: [a, b].find(({ visibility }) => visibility === 'private')?.authorId,
      severityRank: SEVERITIES.indexOf(severity),
      kind,
      confidence,
      explanation,
      clashHashes: clashes.map((clash) => clash.hash),
      model,
      status: fresh ? 'open' : 'dismissed',
      statusReason: dismissals.find(({ clashHashes }) => clashHashes.includes(hash))?.statusReason,
      closedAt: fresh ? null : now,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The dismissed conflicts between the one or its forebears, and the other or its forebears. */
function inheritedDismissals(
  trx: Db,
  oneId: string,
  otherId: string,
): Promise<Pick<Row<'conflict'>, 'clashHashes' | 'statusReason'>[]> {
  const lineOf = (id: string): RawBuilder<string> => sql`(
    with recursive line (id) as (
      select id from memory where id = ${id}
      union select predecessor_id from succession join line on line.id = successor_id)
    select id from line)`;
  const [one, other] = [lineOf(oneId), lineOf(otherId)];
  return trx
    .selectFrom('conflict')
    .select(['clashHashes', 'statusReason'])
    .where('status', '=', 'dismissed')
    .where(sql<boolean>`((a_id in ${one} and b_id in ${other}) or (a_id in ${other} and b_id in ${one}))`)
    .execute();
}
