import { reviveDeadLetters } from '@lorepool/bus';
import { TOPICS } from '@lorepool/contract';
import { recordAudit } from '@lorepool/store';
import type { Handler } from '../call';

export const deadLetterRetry: Handler<'dead_letter_retry'> = async ({ db, access, relay }) => {
  // It touches everyone's work, so it is for whoever administers everyone.
  access.require('administer', 'Person');
  const retried = await db.transaction().execute(async (trx) => {
    const count = await reviveDeadLetters(trx, TOPICS);
    await recordAudit(trx, access.signature, {
      action: 'dead_letters_retried',
      area: 'administration',
      details: { count },
    });
    return count;
  });
  relay.wake();
  return { retried };
};
