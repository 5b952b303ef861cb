import { consume, type Job, type Subscription } from '@lorepool/bus';
import { applyCommand, type Context } from '@lorepool/operations';

/** Holds a PROTECTED pool's changes as proposals, and commits them on the last vote. */
export function startApprovals(context: Context): Promise<Subscription[]> {
  const handle = ({ ref }: Job): Promise<void> => applyCommand(context, ref, 'waiting');
  return Promise.all([
    consume(context, { topic: 'propose', concurrency: 4, handle }),
    consume(context, {
      topic: 'propose_background',
      concurrency: 2,
      handle: ({ ref }) => applyCommand(context, ref, 'background'),
    }),
    // Votes need no model, so they never wait behind proposals that do.
    consume(context, { topic: 'vote', concurrency: 2, handle }),
  ]);
}
