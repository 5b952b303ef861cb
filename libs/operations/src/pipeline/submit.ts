import { enqueue } from '@lorepool/bus';
import { LoreError, type OperationName, type Topic } from '@lorepool/contract';
import { maskSecrets } from '@lorepool/secrets';
import { insertion, newId, writeTogether, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Call } from '../call';
import { keyedHash } from '../keyed-hash';
import type { CommandState } from '../views/change';
import type { Acceptance } from './command';

export interface Submission extends Acceptance {
  operation: OperationName;
  topic: Topic;
  input: object & { pool?: string; wait_ms?: number; idempotency_key?: string };
}

/** Commits the commands together, masked, and has their ids published. From here on they survive a crash. */
export async function submit(call: Call, submissions: Submission[]): Promise<CommandState[]> {
  const prepared: Prepared[] = [];
  for (const submission of submissions) prepared.push(await prepare(call, submission));

  const hasKeys = prepared.some(({ idempotencyHash }) => idempotencyHash !== null);
  const commands = await (hasKeys ? insertEachOnce(call, prepared) : insertAll(call.db, prepared));
  call.note?.({ command_ids: commands.map(({ id }) => id) });
  call.relay.wake();
  return commands;
}

interface Prepared extends Acceptance {
  topic: Topic;
  operation: string;
  personId: string;
  tokenId: string;
  awaited: boolean;
  input: string;
  inputHash: string;
  idempotencyHash: string | null;
  masked: string[];
}

async function prepare({ access, hashKey }: Call, submission: Submission): Promise<Prepared> {
  const { wait_ms: waitMs, idempotency_key: idempotencyKey, ...content } = submission.input;
  const { value, masked } = await maskSecrets({ ...content, pool: undefined });
  const input = JSON.stringify(value);
  return {
    ...submission,
    personId: access.actor.id,
    tokenId: access.actor.token.id,
    awaited: (waitMs ?? 0) > 0,
    input,
    inputHash: keyedHash(hashKey, `${submission.operation} ${submission.poolId} ${input}`),
    idempotencyHash: idempotencyKey === undefined ? null : keyedHash(hashKey, idempotencyKey),
    masked,
  };
}

async function insertAll(db: Db, prepared: Prepared[]): Promise<CommandState[]> {
  const commands = prepared.map(({ topic, ...command }) => ({
    topic,
    row: { ...command, id: newId('cmd') },
  }));
  await writeTogether(db, [
    insertion(
      'command',
      commands.map(({ row }) => ({ ...row, input: JSON.parse(row.input) as object })),
    ),
    insertion(
      'outbox',
      commands.map(({ topic, row }) => ({ topic, ref: row.id, personId: row.personId })),
    ),
  ]);
  return commands.map(({ row: { id, masked } }) => ({ id, masked, outcome: null }));
}

function insertEachOnce({ db, access }: Call, prepared: Prepared[]): Promise<CommandState[]> {
  return db.transaction().execute(async (trx) => {
    // Two batches with the same keys in another order would deadlock on the unique index.
    await sql`select pg_advisory_xact_lock(hashtext(${access.actor.id}))`.execute(trx);
    const inserted: CommandState[] = [];
    for (const command of prepared) inserted.push(await insertOnce(trx, command));
    return inserted;
  });
}

async function insertOnce(trx: Db, { topic, ...command }: Prepared): Promise<CommandState> {
  const { personId, idempotencyHash } = command;
  const inserted = await trx
    .insertInto('command')
    .values({ id: newId('cmd'), ...command })
    .onConflict((conflict) => conflict.columns(['personId', 'idempotencyHash']).doNothing())
    .returning(['id', 'masked', 'outcome'])
    .executeTakeFirst();
  if (inserted) {
    await enqueue(trx, { topic, ref: inserted.id, personId });
    return inserted;
  }

  const first = await trx
    .selectFrom('command')
    .select(['id', 'masked', 'outcome', 'inputHash'])
    .where('personId', '=', personId)
    .where('idempotencyHash', '=', idempotencyHash)
    .executeTakeFirstOrThrow();
  if (first.inputHash === command.inputHash) return first;
  throw new LoreError('idempotency_mismatch', 'This idempotency_key was used before, with other input.', {
    hint: 'Use a new key for a new change, and the old one only to repeat the same call.',
  });
}
