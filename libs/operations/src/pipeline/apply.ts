// A service's half of a command.
import { LoreError, notFound } from '@lorepool/contract';
import { embedMemory, type Embedded } from '@lorepool/memories';
import type { Lane } from '@lorepool/models';
import { Access, loadActor } from '@lorepool/policy';
import { lockPool, type Db, type Outcome, type Row } from '@lorepool/store';
import type { Context } from '../call';
import type { Applier } from './command';
import { APPLIERS } from './registry';

/** Idempotent: the outcome commits with the change, and a command that has one is left alone. */
export async function applyCommand(context: Context, commandId: string, lane: Lane): Promise<void> {
  const { db } = context;
  const command = await findUnanswered(db, commandId);
  if (command === undefined) return;

  const { text, title } = command.input as { text?: string; title?: string };
  const turn = { lane, personId: command.personId };
  const passages = text === undefined ? { sentences: [] } : await embedMemory(context, { text, title }, turn);
  const prepared = await applierOf(command).prepare?.(context, command.input, command, turn);

  await db
    .transaction()
    .execute(async (trx) => {
      const pool = await lockPool(trx, command.poolId);
      if (await findUnanswered(trx, commandId))
        await answer(trx, commandId, await work(trx, command, pool, passages, prepared));
    })
    .catch(async (error: unknown) => {
      if (!(error instanceof LoreError)) throw error;
      await answer(db, commandId, { status: 'refused', error: error.toBody() });
    });
}

/** Revocation and membership are checked again. Expiry is not: the token was good when it was used. */
async function work(
  trx: Db,
  command: Row<'command'>,
  pool: Row<'pool'>,
  passages: Embedded,
  prepared: unknown,
): Promise<Outcome> {
  const actor = await loadActor(trx, 'id', command.tokenId);
  if (actor === undefined) {
    throw new LoreError(
      'unauthenticated',
      'The token was revoked, or its person disabled, before this could commit.',
      {
        hint: 'Nothing was changed. Send it again with a valid token.',
      },
    );
  }
  const access = new Access(actor);
  if (!access.can('read', 'Pool', pool)) throw notFound('pool');

  return applierOf(command).apply({ db: trx, access, command, pool, passages }, command.input, prepared);
}

function applierOf({ operation }: Row<'command'>): Applier<unknown, unknown> {
  return APPLIERS[operation as keyof typeof APPLIERS] as Applier<unknown, unknown>;
}

/** Inside a transaction, it also keeps the command from being answered by another. */
function findUnanswered(db: Db, id: string): Promise<Row<'command'> | undefined> {
  return db
    .selectFrom('command')
    .selectAll()
    .where('id', '=', id)
    .where('outcome', 'is', null)
    .$if(db.isTransaction, (query) => query.forUpdate())
    .executeTakeFirst();
}

/** The text goes; its keyed hash stays, to recognise a repeat. */
async function answer(db: Db, id: string, outcome: Outcome): Promise<void> {
  // Refused for who sent it: the same call may be sent again with a token or a role that allows it.
  const mayRetry = ['unauthenticated', 'forbidden', 'not_found'].includes(outcome.error?.code ?? '');
  await db
    .updateTable('command')
    .set({ outcome: JSON.stringify(outcome), input: null, ...(mayRetry && { idempotencyHash: null }) })
    .where('id', '=', id)
    .where('outcome', 'is', null)
    .execute();
}
