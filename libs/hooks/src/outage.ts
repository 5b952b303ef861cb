import type { Client } from '@lorepool/client';
import { LoreError, type ErrorCode } from '@lorepool/contract/light';

const ABOUT_THE_CONNECTION: ErrorCode[] = ['unavailable', 'internal', 'unauthenticated', 'host_not_allowed'];

/** Whether any other request would have failed too. Otherwise this one was refused, and will be again. */
export function isOutage(error: unknown): boolean {
  return error instanceof LoreError && ABOUT_THE_CONNECTION.includes(error.code);
}

/** The same request will be taken later. */
export function isTooSoon(error: unknown): boolean {
  return error instanceof LoreError && error.code === 'rate_limited';
}

export function isAnswering(call: Client): Promise<boolean> {
  return call('pool_list', { limit: 1 }).then(
    ({ pools }) => Array.isArray(pools),
    () => false,
  );
}
