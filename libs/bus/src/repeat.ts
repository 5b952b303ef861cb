import { describeFault, type Log } from '@lorepool/contract';
import { isConnectionFailure } from '@lorepool/store';
import type { Subscription } from './bus';

/** For work that time brings and no message: it runs again a while after each run has ended. */
export function repeat(pauseMs: number, log: Log, work: () => Promise<unknown>): Subscription {
  let stopped = false;
  let reported = '';
  let timer = setTimeout(run, pauseMs);

  function run(): void {
    void work()
      .catch((error: unknown) => {
        // The relay reports an outage.
        if (stopped || isConnectionFailure(error) || describeFault(error) === reported) return;
        reported = describeFault(error);
        log(`Regular work failed, and will be tried again: ${reported}`);
      })
      .finally(() => {
        if (!stopped) timer = setTimeout(run, pauseMs);
      });
  }

  return {
    stop(): void {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
