// The order of a stop, and how its time is shared out.
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobsInHand } from '@lorepool/bus';
import { describeFault, LoreError, type Log } from '@lorepool/contract/light';
import type { Listener } from '@lorepool/gateway';
import { DRAIN_SECONDS, type WatchingSettings } from './watching-options';

/** How long before the deadline each step ends, at the latest. */
const LEFT_MS = { waits: DRAIN_SECONDS.shortest * 1000, replies: 3000, jobs: 2000, closing: 500 };
/** A job that takes longer may be waiting for a model, and another copy can do it as well. */
const JOB_GRACE_MS = 2000;

export interface Drained {
  listener: Listener | undefined;
  jobs: JobsInHand;
  /** Ends every wait for a service. */
  lastCall: AbortController;
  stopServices: () => void;
  closeParts: () => Promise<void>;
}

export function checkDrain({
  drainSeconds = DRAIN_SECONDS.usual,
  drainDelaySeconds = 0,
}: WatchingSettings): void {
  if (drainDelaySeconds + DRAIN_SECONDS.shortest <= drainSeconds) return;
  throw new LoreError('setup', '--drain-delay-seconds leaves no time for the rest of a stop.', {
    hint: `Keep it at least ${DRAIN_SECONDS.shortest} under --drain-seconds.`,
  });
}

/** The services run until the last request is answered, as that may be waiting for one of them. */
export async function drain(
  { listener, jobs, lastCall, stopServices, closeParts }: Drained,
  { drainSeconds = DRAIN_SECONDS.usual, drainDelaySeconds = 0 }: WatchingSettings,
  log: Log,
): Promise<void> {
  const deadline = performance.now() + drainSeconds * 1000;
  const until = (step: keyof typeof LEFT_MS): number => deadline - LEFT_MS[step] - performance.now();

  await sleep(drainDelaySeconds * 1000);
  const answered = listener?.finishRequests();
  await endsWithin(until('waits'), answered);
  lastCall.abort();
  if (!(await endsWithin(until('replies'), answered)))
    log('Some requests did not end in time, and are cut off.');

  stopServices();
  await endsWithin(Math.min(JOB_GRACE_MS, until('jobs')), jobs.finished());
  const handedBack = jobs.handBack();
  if (handedBack > 0) log('Unfinished jobs were handed back.', { level: 'info', jobs: handedBack });

  // What was acknowledged is committed, so a part that cannot be closed loses nothing.
  const closed = closeParts().catch((error: unknown) =>
    log(`A part could not be closed: ${describeFault(error)}.`),
  );
  if (!(await endsWithin(until('closing'), Promise.all([listener?.close(), closed]))))
    log('The store or the bus did not close in time, and is left as it is.');
}

async function endsWithin(ms: number, work: Promise<unknown> | undefined): Promise<boolean> {
  const impatience = new AbortController();
  try {
    const ended = Promise.resolve(work).then(() => true);
    return await Promise.race([ended, sleep(Math.max(0, ms), false, { signal: impatience.signal })]);
  } finally {
    impatience.abort();
  }
}
