// Writes whose author was answered `queued` or `checked: false`.
import type { Change } from '@lorepool/contract';
import { LIVE_STATUSES } from '@lorepool/memories';
import { counted, inline } from '@lorepool/report';
import { isAnyOf, type Filter, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { changeView } from '../views/change';
import { MOST_PIECES, quoteSide, type Piece } from './piece';

const MOST_CLASHES = 3;

type Untold = Row<'command'>['untold'];

/**
 * On the table `command`: it has both its outcome and its comparison by now. With `not exists`, the planner
 * holds each command against the whole backlog.
 */
export const IS_LATE_WRITE: Filter = sql`(untold is not null and outcome is not null and (
  select not checked and ${isAnyOf('memory.status', LIVE_STATUSES)} from memory where id = outcome ->> 'memoryId') is not true)`;

/** What a reply that shows this change leaves to be told later. */
export const untoldOf = ({ status, checked }: Change): Untold =>
  status === 'queued' ? 'queued' : status === 'refused' || checked ? null : 'unchecked';

/** Notes what each of these still owes its author, which may be nothing any more. */
export async function recordUntold(reader: Reader, changes: Change[]): Promise<void> {
  for (const untold of new Set(changes.map(untoldOf))) {
    const ids = changes.filter((change) => untoldOf(change) === untold).map(({ command_id }) => command_id);
    await reader.db
      .updateTable('command')
      .set({ untold })
      .where(isAnyOf('id', ids))
      .where('tokenId', '=', reader.access.actor.token.id)
      .where('untold', 'is distinct from', untold)
      .execute();
  }
}

export async function findLateWrites(reader: Reader): Promise<(Piece & { shows: Change })[]> {
  const { db, access } = reader;
  const commands = await db
    .selectFrom('command')
    .select(['id', 'masked', 'outcome', 'untold', 'awaited'])
    .where('tokenId', '=', access.actor.token.id)
    .where(IS_LATE_WRITE)
    .where(access.filter('read', 'Command', 'command'))
    .orderBy('id')
    .limit(MOST_PIECES)
    .execute();

  const pieces: (Piece & { shows: Change })[] = [];
  for (const command of commands) {
    const change = await changeView(reader, command);
    // Whoever did not ask to wait needs no word that all is well.
    const isNews = command.untold === 'queued' || command.awaited || change.conflicts.length > 0;
    pieces.push({
      text: isNews ? describe(change, command.untold) : undefined,
      shows: change,
      markTold: () => recordUntold(reader, [change]),
    });
  }
  return pieces;
}

function describe({ command_id, status, id, proposal_id, conflicts, error }: Change, untold: Untold): string {
  const write = `Your ${untold === 'queued' ? 'queued' : 'earlier'} write ${command_id}`;
  if (error) return `${write} was refused: ${inline(error.message)}`;
  const ownId = id ?? proposal_id;
  const outcome = `${write} (${[status, ownId].filter(Boolean).join(': ')}) has been checked`;
  if (conflicts.length === 0) return `${outcome}, and has no conflict.`;
  const clashes = conflicts
    .slice(0, MOST_CLASHES)
    .map(({ severity, a, b }) => `(${severity}) ${quoteSide(a)} clashes with ${quoteSide(b)}.`);
  return `${outcome}, and has ${counted(conflicts.length, 'conflict')}. ${clashes.join(' ')}`;
}
