// Whether the database has room. It needs no database itself, as a full one may not answer.
import { statfsSync } from 'node:fs';
import { LoreError, systemErrorCode, type Log } from '@lorepool/contract/light';

export const MEGABYTE = 1024 ** 2;
/** One 16 MB file of the write-ahead log, and a little for the tables. */
export const WORKING_BYTES = 20 * MEGABYTE;
/** The rest is for the work that was accepted already. */
export const LEAST_FREE_BYTES = 64 * MEGABYTE;
/** The SQLSTATE. */
export const DISK_FULL = '53100';
/** A job that met a full disk is tried every second, and renews this for as long as it fails. */
const ALARM_MS = 5000;
const ALARM = 'disk-full';

export interface Disk {
  isFull: () => boolean;
  /** Refuses a change before any of it is written. */
  requireRoom: () => void;
  /** The database has just failed for lack of room. */
  raiseAlarm: () => void;
  /** From now on, an alarm in one process reaches them all. */
  shareAlarms: (bus: Broadcaster) => void;
}

interface Broadcaster {
  broadcast: (id: string) => void;
  onBroadcast: (listener: (id: string) => void) => unknown;
}

/** `folder` is the embedded database's. The disk of a Postgres server is known only by its failures. */
export function watchDisk(folder: string | undefined, log: Log): Disk {
  let alarmedAt = -Infinity;
  let wasFull = false;
  let others: Broadcaster | undefined;

  function isFull(): boolean {
    const full =
      performance.now() - alarmedAt < ALARM_MS ||
      (folder !== undefined && freeBytes(folder) < LEAST_FREE_BYTES);
    if (full && !wasFull) {
      const need =
        folder === undefined ? 'there is room' : `${folder} has ${LEAST_FREE_BYTES / MEGABYTE} MB free`;
      log(`The database's disk is full. Changes are refused until ${need}.`, { level: 'error' });
    }
    if (wasFull && !full) log("The database's disk has room again.");
    return (wasFull = full);
  }

  function hearAlarm(): void {
    alarmedAt = performance.now();
    isFull();
  }

  return {
    isFull,
    requireRoom(): void {
      if (isFull()) throw diskFullError('This call changed nothing.');
    },
    raiseAlarm(): void {
      hearAlarm();
      others?.broadcast(ALARM);
    },
    shareAlarms(bus): void {
      others = bus;
      bus.onBroadcast((id) => (id === ALARM ? hearAlarm() : undefined));
    },
  };
}

export function isDiskFull(error: unknown): boolean {
  return [DISK_FULL, 'ENOSPC', 'EDQUOT'].includes(systemErrorCode(error) ?? '');
}

/** It is `unavailable`, so that hooks and imports keep what they have and send it again. */
export function diskFullError(outcome = 'With an idempotency_key, repeating a change is safe.'): LoreError {
  return new LoreError('unavailable', "The database's disk is full.", {
    hint: `Ask the admin to make room, then try again. ${outcome}`,
  });
}

/** Infinite where the file system does not say, as some network mounts do not. */
export function freeBytes(folder: string): number {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    return blocks === 0 ? Infinity : bavail * bsize;
  } catch {
    return Infinity;
  }
}
