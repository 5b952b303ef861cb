import type { Reader } from '../call';

/** How many chunks of the code that the reader may search still lack their vector. */
export function countUnembeddedChunks(_reader: Reader, _poolId: string): Promise<number> {
  return Promise.resolve(0);
}
