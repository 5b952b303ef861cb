import type { Daemon } from './daemon';

const SIGNALS = ['SIGINT', 'SIGTERM'];
/** npm passes on a signal that its whole group got, so that one arrives twice. */
const ECHO_MS = 1000;

/** Starts the daemon and runs `work`. It is stopped when that ends or fails, or at a signal. */
export async function runDaemon(daemon: Daemon, work: () => Promise<void>): Promise<void> {
  let signal: string | undefined;
  try {
    await Promise.race([firstSignal().then((heard) => (signal = heard)), daemon.start().then(work)]);
  } finally {
    await daemon.stop(signal);
    // A download or a wait for a server may still be under way. The caller reports an error first.
    setTimeout(() => process.exit(), 200).unref();
  }
}

/** A later one is not heard, and so ends the process at once. */
function firstSignal(): Promise<string> {
  return new Promise((resolve) => {
    function hear(signal: string): void {
      resolve(signal);
      setTimeout(() => SIGNALS.forEach((name) => process.off(name, hear)), ECHO_MS).unref();
    }
    for (const name of SIGNALS) process.on(name, hear);
  });
}
