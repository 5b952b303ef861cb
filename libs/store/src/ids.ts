import { createHash } from 'node:crypto';
import { monotonicFactory } from 'ulid';

const nextUlid = monotonicFactory();

/** Ids sort by time without counting anything, so a gap between two tells nothing of hidden rows. */
export function newId(
  prefix:
    | 'usr'
    | 'tok'
    | 'pool'
    | 'mem'
    | 'prop'
    | 'cmd'
    | 'plan'
    | 'aud'
    | 'call'
    | 'inv'
    | 'imp'
    | 'repo'
    | 'fbk',
): string {
  return `${prefix}_${nextUlid().toLowerCase()}`;
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** A pair has one conflict, whichever side came first and however often it is compared. */
export function conflictIdOf(oneId: string, otherId: string): string {
  return `cfl_${sha256([oneId, otherId].sort().join(' ')).slice(0, 26)}`;
}

/** Equal for texts that differ only in case and spacing. */
export function textHashOf(text: string): string {
  return sha256(text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim());
}
