import type { Bus } from './bus';

const POLL_MS = 500;

/**
 * Looks again at each broadcast of `id`, and now and then in case one was lost.
 * Gives what `look` found, or undefined once the time is up.
 */
export async function waitFor<Found>(
  bus: Bus,
  id: string,
  timeoutMs: number,
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const deadline = Date.now() + timeoutMs;
  let wake = (): void => undefined;
  const subscription = bus.onBroadcast((heard) => (heard === id ? wake() : undefined));
  try {
    for (;;) {
      // Armed before looking, so that news during the look is not missed.
      const news = new Promise<void>((resolve) => (wake = resolve));
      const found = await look();
      if (found !== undefined || Date.now() >= deadline || bus.lastCall?.aborted) return found;
      const timer = setTimeout(wake, Math.min(POLL_MS, deadline - Date.now()));
      await news;
      clearTimeout(timer);
    }
  } finally {
    subscription.stop();
  }
}
