import { newId } from './ids';
import type { Db, Row } from './tables';

/** Who did it, and through which token. */
export interface Signature {
  personId: string;
  tokenLabel: string | null;
}

export type AuditEvent = Pick<Row<'audit'>, 'action' | 'area'> &
  Partial<Pick<Row<'audit'>, 'poolId' | 'concernsId' | 'targetId' | 'details'>>;

export async function recordAudit(trx: Db, by: Signature, event: AuditEvent): Promise<void> {
  await trx
    .insertInto('audit')
    .values({
      ...event,
      id: newId('aud'),
      actorId: by.personId,
      tokenLabel: by.tokenLabel,
      details: JSON.stringify(event.details ?? {}),
    })
    .execute();
}
