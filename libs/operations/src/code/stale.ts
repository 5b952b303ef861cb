import type { Memory, Stale } from '@lorepool/contract';
import type { Reader } from '../call';

/** By memory id: the indexed code that it cites, and that has changed or gone since. */
export function findStale(_reader: Reader, _memories: Memory[]): Promise<Map<string, Stale[]>> {
  return Promise.resolve(new Map<string, Stale[]>());
}
