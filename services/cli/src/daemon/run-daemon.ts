import { once } from 'node:events';
import type { Daemon } from './daemon';

/** Starts the daemon and runs `work`. It is stopped when that ends or fails, or at Ctrl+C. */
export async function runDaemon(daemon: Daemon, work: () => Promise<void>): Promise<void> {
  // Heard once only, so that a second Ctrl+C ends the process at once.
  const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  try {
    await Promise.race([daemon.start().then(work), interrupted]);
  } finally {
    await daemon.stop();
    // A download or a wait for a server may still be under way. The caller reports an error first.
    setTimeout(() => process.exit(), 200).unref();
  }
}
