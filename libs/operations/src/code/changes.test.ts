import { expect, test } from 'vitest';
import { changesSince } from './changes';
import { citationsOf } from './citations';

const [INDEXED, WRITTEN, CHANGED] = [1, 2, 3].map((day) => new Date(2026, 0, day));

/** All of these changed after the memory was written. */
const HISTORIES = [
  'src/jobs/queue.ts',
  'src/jobs/queue.ts run',
  'src/jobs/queue.ts drainAll',
  'src/jobs/queue.ts Lease',
  'src/jobs/queue.ts Lease.renew',
  'src/jobs/queue.ts MAX_TRIES',
  'src/jobs/index.ts',
  'Dockerfile',
  '.cursorrules',
  'src/jobs/index.ts loadConfig',
  'src/web/index.ts',
  'src/web/index.ts loadConfig',
].map((place) => {
  const [path, symbol = ''] = place.split(' ');
  const versions = [INDEXED, CHANGED].map((since) => ({ hash: String(since), since, seenAt: since }));
  return { repo: 'shop', path, symbol, versions };
});

test.each([
  ['Call drainAll before a deploy.', {}, ['drainAll']],
  ['queue.drainAll() and Lease::renew block.', {}, ['drainAll', 'Lease.renew']],
  ['MAX_TRIES is 3, as the `Lease` needs.', {}, ['MAX_TRIES', 'Lease']],
  ['run() never throws.', {}, ['run']],
  ['The run function in queue.ts never throws.', {}, ['run']],
  ['loadConfig in web/index.ts reads no file.', {}, ['loadConfig']],
  ['Jobs are retried.', { paths: ['src/jobs/queue.ts', 'src/web', 'src/**/*.ts'] }, ['src/jobs/queue.ts']],
  ['The image has no shell.', { source: { path: 'Dockerfile' } }, ['Dockerfile']],
  ['Use tabs.', { source: { path: '.cursorrules' } }, []],
  ['We run a Lease check, and `run` it daily.', {}, []],
  ['loadConfig and index.ts are slow.', {}, []],
  ['lodash.drainAll is slow: https://example.com/drainAll/queue.ts', {}, []],
  ['Speed up drainAll', { kind: 'commit', paths: ['src/jobs/queue.ts'] }, []],
])('%s', (text, details, marked) => {
  const cited = citationsOf({ kind: 'note', title: null, source: null, paths: [], text, ...details });
  expect(changesSince(WRITTEN, cited, HISTORIES).map(({ path, symbol }) => symbol ?? path)).toEqual(marked);
});
