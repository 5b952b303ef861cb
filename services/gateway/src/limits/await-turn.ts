import { LoreError } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import type { FastifyRequest } from 'fastify';

/**
 * For a line that refuses nobody. Waits once through it, with no query, and drops a caller who has left by then.
 * Otherwise sending and hanging up would make the line as long as anyone liked.
 */
export async function awaitTurn(share: Db, { raw: { socket } }: FastifyRequest): Promise<void> {
  await share.connection().execute(() => Promise.resolve());
  if (socket.writable) return;
  throw new LoreError('invalid_input', 'The caller hung up before its turn.', {
    hint: 'Keep the connection open until the reply comes.',
  });
}
