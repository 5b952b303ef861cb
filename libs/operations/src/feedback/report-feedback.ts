import type { Output } from '@lorepool/contract';
import { maskSecrets } from '@lorepool/secrets';
import { newId, type Row } from '@lorepool/store';
import { underPoolLock } from '../administration/under-pool-lock';
import type { Handler, Reader } from '../call';
import { findMemory } from '../lookups';
import { auditFeedback, statusOf } from './reports';

type Stated = Pick<Row<'feedback'>, 'verdict' | 'reason'>;

const NOTICES: Record<Output<'report_feedback'>['status'], string[]> = {
  noted: [],
  open: ['The report waits for a person. The memory stays active until someone retires it.'],
  dismissed: [
    'A person has read this report, and found that the memory still holds. A new reason opens it again.',
  ],
  retired: ['The memory is retired already, so nobody is asked to look.'],
};
const NOT_REPLACED =
  "Your user has reported this memory, and an agent's verdict does not replace that report.";

export const reportFeedback: Handler<'report_feedback'> = async (call, { id, verdict, ...input }) => {
  const { poolId } = await findMemory(call, id);
  const { value: reason, masked } = await maskSecrets(input.reason ?? null);

  return underPoolLock(call, poolId, async (reader) => {
    const { db, access } = reader;
    const memory = await findMemory(reader, id);
    access.require('rate', 'Memory', memory);
    const reply = (row: Row<'feedback'>, notices?: string[]): Output<'report_feedback'> => {
      const status = row.verdict === 'useful' ? 'noted' : statusOf(row, memory);
      return { id: row.id, verdict: row.verdict, status, masked, notices: notices ?? NOTICES[status] };
    };

    const last = await db
      .selectFrom('feedback')
      .selectAll()
      .where((is) => is.and({ memoryId: id, personId: access.actor.id }))
      .executeTakeFirst();
    if (last?.verdict === verdict && (reason === null || reason === last.reason)) return reply(last);
    if (last && reply(last).status === 'open' && !access.can('withdraw', 'Feedback', last))
      return reply(last, [NOT_REPLACED]);

    if (last) await db.deleteFrom('feedback').where('id', '=', last.id).execute();
    return reply(await insertVerdict(reader, memory, { verdict, reason }));
  });
};

async function insertVerdict(
  reader: Reader,
  memory: Row<'memory'>,
  stated: Stated,
): Promise<Row<'feedback'>> {
  const { actor, signature } = reader.access;
  await auditFeedback(reader, 'feedback_given', memory, stated);
  return reader.db
    .insertInto('feedback')
    .values({
      ...stated,
      ...signature,
      id: newId('fbk'),
      memoryId: memory.id,
      tokenKind: actor.token.kind,
      untoldTo: stated.verdict === 'useful' || memory.authorId === actor.id ? null : memory.authorId,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}
