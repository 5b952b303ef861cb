import { consume, type Subscription } from '@lorepool/bus';
import { applyCommand, type Context } from '@lorepool/operations';

/** Commits the changes that need no approval. */
export function startPools(context: Context): Promise<Subscription[]> {
  return Promise.all([
    consume(context, {
      topic: 'commit',
      concurrency: 4,
      handle: ({ ref }) => applyCommand(context, ref, 'waiting'),
    }),
    consume(context, {
      topic: 'commit_background',
      concurrency: 2,
      handle: ({ ref }) => applyCommand(context, ref, 'background'),
    }),
  ]);
}
