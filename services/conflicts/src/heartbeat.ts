import { randomUUID } from 'node:crypto';
import { repeat } from '@lorepool/bus';
import { LIMITS } from '@lorepool/contract';
import { now } from '@lorepool/store';
import type { Parts } from './parts';

const LOOK_MS = 100;
const BEAT_MS = LIMITS.judgeSilenceMs / 4;

export interface Heartbeat {
  /** The judge is ready, and the gateways can know it. */
  ready: () => boolean;
  stop: () => Promise<void>;
}

/** Lets every gateway know whether a comparison is worth waiting for. */
export function startHeartbeat({ db, judge, log }: Omit<Parts, 'claims'>): Heartbeat {
  const id = randomUUID();
  let last = { ready: false, at: -Infinity };

  const beating = repeat(LOOK_MS, log, async () => {
    const ready = judge.ready();
    if (ready === last.ready && performance.now() - last.at < BEAT_MS) return;
    await db
      .insertInto('judge')
      .values({ id, ready, seenAt: now })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ ready, seenAt: now }))
      .execute();
    last = { ready, at: performance.now() };
  });

  return {
    ready: () => last.ready && judge.ready(),
    async stop(): Promise<void> {
      beating.stop();
      // If the store is down, the row soon counts as silent anyway.
      await db
        .deleteFrom('judge')
        .where('id', '=', id)
        .execute()
        .catch(() => undefined);
    },
  };
}
