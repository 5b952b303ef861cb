import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@lorepool/bus';
import { describeError, LoreError } from '@lorepool/contract/light';

const RETRY_MS = 1000;

/** Servers often come up after the daemon does, so it waits for them, and names each cause once. */
export async function whenAvailable<Part>(
  open: () => Promise<Part>,
  tell: (line: string) => Promise<void>,
): Promise<Part> {
  for (const reported = new Set<string>(); ; await sleep(RETRY_MS)) {
    try {
      return await open();
    } catch (error) {
      if (!(error instanceof LoreError) || error.code !== 'unavailable') throw error;
      if (!reported.has(error.message)) await tell(`${describeError(error)} Waiting for it.`);
      reported.add(error.message);
    }
  }
}

/** A NATS that stops or is full just now is waited for, like one that cannot be reached. */
export async function withQueue(bus: Bus): Promise<Bus> {
  try {
    await bus.epoch();
    return bus;
  } catch (cause) {
    await bus.close();
    throw new LoreError('unavailable', `NATS does not give the stream: ${describeError(cause)}.`, {
      hint: "Check its log, its free space and this user's permissions.",
      cause,
    });
  }
}
