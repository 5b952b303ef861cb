// Another program can fill the disk to its last byte. This file is given up then, so that the database can
// still be read, and tokens revoked and memories erased.
import { randomBytes } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freeBytes, LEAST_FREE_BYTES, MEGABYTE, WORKING_BYTES } from '../disk';

const RESERVE_MEGABYTES = 32;
const REFILL_MS = 5000;

export interface Reserve {
  releaseIfNeeded: () => void;
  stop: () => Promise<void>;
}

export function keepReserve(dataFolder: string): Reserve {
  const file = join(dataFolder, 'reserve');
  const bytes = RESERVE_MEGABYTES * MEGABYTE;
  let filling: Promise<void> | undefined;

  async function fill(): Promise<void> {
    if (statSync(file, { throwIfNoEntry: false })?.size === bytes) return;
    // Never at the price of a refused write, even while a new database is being made.
    if (freeBytes(dataFolder) < LEAST_FREE_BYTES + 3 * bytes) return;
    // A file system that compresses would keep no room for zeros.
    const pieces = Array<Buffer>(RESERVE_MEGABYTES).fill(randomBytes(MEGABYTE));
    await writeFile(file, pieces).catch(() => rm(file, { force: true }));
  }

  function refill(): void {
    filling ??= fill()
      .catch(() => undefined)
      .finally(() => (filling = undefined));
  }

  const timer = setInterval(refill, REFILL_MS).unref();
  refill();
  return {
    releaseIfNeeded(): void {
      if (freeBytes(dataFolder) < WORKING_BYTES) rmSync(file, { force: true });
    },
    async stop(): Promise<void> {
      clearInterval(timer);
      await filling;
    },
  };
}
