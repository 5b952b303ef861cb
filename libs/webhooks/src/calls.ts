import { describeError, type Log } from '@lorepool/contract';
import { inertJson } from '@lorepool/report';
import { now, type Db, type Row } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import { Webhook as Signer } from 'standardwebhooks';
import { loadAnnouncement } from './announcement';
import { payloadOf } from './payload';

const TIMEOUT_MS = 10_000;
/** A call that was taken by a process that then died is due again after this. */
const LEASE_SECONDS = 30;
/** A call is dropped when it fails once more than this list is long. */
const BACKOFF_SECONDS = [2, 10, 60, 300, 1800, 7200, 21_600];

const inSeconds = (seconds: number): RawBuilder<Date> =>
  sql`clock_timestamp() + make_interval(secs => ${seconds})`;

export async function makeDueCalls(db: Db, log: Log, stopping: AbortSignal): Promise<void> {
  const due = await db
    .updateTable('webhookCall')
    .set((sum) => ({ dueAt: inSeconds(LEASE_SECONDS), tries: sum('tries', '+', 1) }))
    .where(
      'id',
      'in',
      db.selectFrom('webhookCall').select('id').where('dueAt', '<=', now).forUpdate().skipLocked(),
    )
    .returningAll()
    .execute();
  await Promise.all(due.map((call) => makeCall(db, log, call, stopping)));
}

async function makeCall(db: Db, log: Log, call: Row<'webhookCall'>, stopping: AbortSignal): Promise<void> {
  const { id, poolId, tries } = call;
  // Read for each try, so that a retry follows a new address, and a withdrawn consent to send text.
  const webhook = await db.selectFrom('webhook').selectAll().where('poolId', '=', poolId).executeTakeFirst();
  if (webhook === undefined) return;
  const announcement = await loadAnnouncement(db, call, webhook);
  const lastError = await post(webhook, id, inertJson(payloadOf(announcement), 0), stopping);
  if (stopping.aborted) return;

  const pause = lastError === null ? undefined : BACKOFF_SECONDS[tries - 1];
  await (pause === undefined
    ? db.deleteFrom('webhookCall').where('id', '=', id).execute()
    : db
        .updateTable('webhookCall')
        .set({ dueAt: inSeconds(pause) })
        .where('id', '=', id)
        .execute());
  await db.updateTable('webhook').set({ lastCallAt: now, lastError }).where('poolId', '=', poolId).execute();
  // Not the error, which may name the address, and that is often the webhook's only secret.
  if (lastError !== null && pause === undefined)
    log(
      `Gave up on the webhook of ${announcement.pool} after ${tries} tries. \`lorepool pool webhook show\` says why.`,
    );
}

/** Returns what went wrong, or null. */
async function post(
  { url, secret }: Row<'webhook'>,
  id: string,
  body: string,
  stopping: AbortSignal,
): Promise<string | null> {
  const at = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': new Signer(secret).sign(id, at, body),
  };
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(new Error(`no answer in ${TIMEOUT_MS / 1000} s`)), TIMEOUT_MS);
  stopping.addEventListener('abort', () => giveUp.abort(), { signal: giveUp.signal });
  try {
    // A redirect would lead to an address that the admin did not choose.
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: giveUp.signal,
    });
    await response.body?.cancel();
    return response.ok ? null : `it answered ${response.status}`;
  } catch (error) {
    return describeError(error);
  } finally {
    clearTimeout(timer);
    giveUp.abort();
  }
}
