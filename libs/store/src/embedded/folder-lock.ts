import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { LoreError } from '@lorepool/contract';
import { tryLock } from 'fs-native-extensions';

/**
 * Two processes on one PGlite folder silently lose rows. The kernel holds this lock, so it lasts exactly
 * as long as its process: no stale file to judge, and no process id to mistake for another's.
 */
export function lockFolder(folder: string): () => void {
  const descriptor = openSync(join(folder, 'lock'), 'a');
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new LoreError('setup', `The data folder ${folder} is locked by another lorepool that is running.`, {
    hint: 'Stop that one, or choose another folder with --data.',
  });
}
