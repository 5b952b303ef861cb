import { expect, test } from 'vitest';
import { decisionsOf } from './attribution';

const MINUTE = 60_000;
const commit = (from, to, words = '', workTree = 'shop') => ({
  from: from * MINUTE,
  to: to * MINUTE,
  workTree,
  terms: new Set(words.split(' ')),
});
const said = (id, at, { start = null, ...more } = {}) => ({
  id,
  at: at * MINUTE,
  turnStart: start === null ? null : start * MINUTE,
  terms: new Set([id]),
  isPrivate: true,
  conversation: 'one',
  workTree: start === null ? null : 'shop',
  ...more,
});
const linked = (commits, decisions) =>
  commits.map((one) =>
    decisionsOf(one, commits, decisions)
      .map(({ id }) => id)
      .sort(),
  );

test('a turn belongs to the commits that it made, or else to the next', () => {
  const decisions = [
    said('before', 5, { start: 4 }),
    said('making', 25, { start: 9 }),
    said('after', 27, { start: 26 }),
  ];
  expect(linked([commit(0, 10), commit(10, 20), commit(20, 60)], decisions)).toEqual([
    ['before', 'making'],
    ['making'],
    ['after'],
  ]);
});

test('a summary just after a commit belongs to it, unless its words are those of the next', () => {
  const decisions = [
    said('summary', 11),
    said('queue', 12),
    said('late', 30),
    said('remembered', 11, { conversation: null }),
  ];
  expect(linked([commit(0, 10), commit(10, 60, 'queue')], decisions)).toEqual([
    ['summary'],
    ['late', 'queue', 'remembered'],
  ]);
});

test('of two conversations at once, the one that made the commit counts, and what shares its words', () => {
  const other = { start: 2, conversation: 'two' };
  const decisions = [said('own', 11, { start: 9 }), said('logo', 3, other), said('queue', 3, other)];
  expect(linked([commit(0, 10, 'queue')], decisions)).toEqual([['own', 'queue']]);
});

test('with two repositories at once, a decision with no place needs the words', () => {
  const remembered = { conversation: null };
  const decisions = [
    said('queue', 3, { start: 2, workTree: 'site' }),
    said('retry', 4, remembered),
    said('logo', 5, remembered),
  ];
  expect(linked([commit(0, 9, 'logo', 'site'), commit(0, 10, 'queue retry')], decisions)).toEqual([
    ['logo', 'queue'],
    ['retry'],
  ]);
});

test('links are bounded, and private ones crowd out no shared one', () => {
  const drafts = Array.from({ length: 30 }, (_, index) => said(`draft${index}`, 5));
  const [ids] = linked(
    [commit(0, 10)],
    [...drafts, said('shared', 1, { isPrivate: false, conversation: null })],
  );
  expect(ids).toHaveLength(11);
  expect(ids).toContain('shared');
});
