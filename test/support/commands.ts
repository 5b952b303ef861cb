// Commands that a gateway has accepted and no service has answered.
import { expect } from 'vitest';
import { query } from './servers';

export const unansweredIn = (databaseUrl) =>
  query(databaseUrl, 'select id from command where outcome is null order by accept_order');

/** Returns once the command is committed. Its reply may be an error or `queued`; its row has the outcome. */
export async function acceptedIn(databaseUrl, send) {
  const unanswered = () => unansweredIn(databaseUrl);
  const before = (await unanswered()).length;
  const reply = send().catch((error) => error);
  await expect.poll(unanswered).toHaveLength(before + 1);
  const { id } = (await unanswered()).at(-1);
  const outcome = async () =>
    (await query(databaseUrl, 'select outcome from command where id = $1', [id]))[0].outcome;
  return { id, reply, outcome };
}
