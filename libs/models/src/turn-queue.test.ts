import { expect, test } from 'vitest';
import { TurnQueue } from './turn-queue';

test("queries go first, then waiting writers, then each person's backlog in turn", () => {
  const queue = new TurnQueue();
  for (const item of ['ana 1', 'ana 2', 'ana 3', 'ben 1', 'ben 2'])
    queue.add({ lane: 'background', personId: item.slice(0, 3) }, item);
  queue.add({ lane: 'waiting', personId: 'cleo' }, 'write');
  queue.add({ lane: 'query', personId: 'dev' }, 'query');
  expect(Array.from({ length: 8 }, () => queue.take())).toEqual([
    'query',
    'write',
    'ana 1',
    'ben 1',
    'ana 2',
    'ben 2',
    'ana 3',
    undefined,
  ]);
});
