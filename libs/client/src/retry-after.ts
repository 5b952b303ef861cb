import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoreError } from '@lorepool/contract/light';
import type { ClientOptions } from './send-request';

const PATIENCE_MS = 2 * 60_000;
/** So that calls which were refused together do not all come back together. */
const SPREAD_MS = 250;

/** In seconds. A proxy may give a date instead. */
export function retryAfterOf({ 'retry-after': value = '' }: IncomingHttpHeaders): number | undefined {
  const seconds = /^\d+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(1, Math.ceil(seconds));
}

/** A 429 means that nothing was done, so even a change may be sent again. */
export async function patiently<Reply>(
  send: () => Promise<Reply>,
  { patienceMs = PATIENCE_MS, signal }: ClientOptions,
): Promise<Reply> {
  for (let leftMs = patienceMs; ;) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof LoreError) || error.code !== 'rate_limited') throw error;
      const waitMs = (error.retryAfterSeconds ?? 1) * 1000 + Math.random() * SPREAD_MS;
      leftMs -= waitMs;
      if (leftMs < 0) throw error;
      await sleep(waitMs, undefined, { signal }).catch(() => {
        throw error;
      });
    }
  }
}
