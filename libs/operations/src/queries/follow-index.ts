import { repeat, type Subscription } from '@lorepool/bus';
import type { Context } from '../call';

const FOLLOW_MS = 1000;

/** Loads a gateway's index and keeps it current, so that a search has little to take in and erased words leave it. */
export async function followIndex({ index, log }: Context): Promise<Subscription> {
  await index.catchUp();
  return repeat(FOLLOW_MS, log, () => index.catchUp());
}
