import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMessage, textOf } from './message';
import { trivialFiles, trivialMessage } from './trivial';

const judged = (message, more = {}) =>
  trivialMessage({ message, parents: ['a'], author: 'Ana', email: 'ana@example.com', ...more });

test.for(
  Object.entries({
    merge: [
      "Merge branch 'main' into queue",
      'Merge pull request #4 from ana/queue\n\nUse Postgres for the queue',
    ],
    unfinished: [
      'fixup! Retry uploads',
      'squash! Retry uploads',
      'WIP',
      'wip: queue',
      '[WIP] Queue',
      'Queue (wip)',
      'checkpoint',
    ],
    typo: [
      'Fix typo',
      'docs: fix typos in the README (#12)',
      ':pencil2: Fix spelling',
      'SHOP-12 typo',
      'docs: small typo in the guide',
      'Typo fix',
      'Fix a typo found by Ana',
    ],
    formatting: [
      'Run prettier',
      'gofmt',
      'Sort imports',
      'cargo fmt',
      'style: reorder the struct',
      'Fix lint errors in the parser',
      'Remove trailing whitespace',
      'Format with black',
    ],
    version: [
      'v1.2.3',
      '2.0.0-rc.1',
      'chore(release): 1.4.0 [skip ci]',
      'Bump version',
      'Release 2.1',
      'Bump lodash from 4.17.20 to 4.17.21',
      '[maven-release-plugin] prepare for next development iteration',
      'Update dependencies',
      '[Dev Deps] update eslint, tape',
      'Release 3.0.0\n\n- Retry uploads because the CDN drops them',
    ],
    empty: [
      '',
      '.',
      'fix',
      'asdf',
      'Update README.md',
      'more fixes',
      'Address review comments',
      'Initial commit',
      '修复',
      'oops\n\nSigned-off-by: Ana Maria Lopez <ana@example.com>',
      'Fixes\n\n* wip\n* fix typo\n* fix tests\n* lint',
      'Add files via upload',
    ],
  }).flatMap(([kind, messages]) => messages.map((message) => [message, kind])),
)('%j is left out as %s', ([message, kind]) => {
  expect(judged(message)).toBe(kind);
});

test.for([
  'Revert "Fix typo"',
  'revert: bump version to 1.2.3',
  'Fix\n\nThe lease was renewed after it had run out.',
  'Bump pg to 8.11.3\n\nOlder ones leak a connection on each timeout.',
  'Fix typo that sent refunds to the wrong account',
  'Tolerate typos in search',
  'Merge duplicate customers on import',
  'Release the lock before retrying',
  'Format dates in UTC',
  'Bump the timeout to 30s',
  'Pin openssl to 3.0.12 because 3.1 drops FIPS',
  'Wipe the cache on logout',
  'feat: oauth',
  'Add rate limiting',
  'Fix sorting',
  'Add file upload',
  'feat: add comments',
  'Remove eslint',
  'Enable typo tolerance in search',
  'Make search tolerant of typos',
  'Fix typo in a column name breaking refunds',
  'temp: disable the rate limiter for the migration',
  'checkpoint: flush before the rename',
  'Remove `channel.close`',
  'Checkpoint the log every minute',
  '修复支付超时后重复扣款的问题',
  'Zahlungen nach einem Timeout nicht wiederholen',
])('%j is kept', (message) => {
  expect(judged(message)).toBeUndefined();
});

test("a bot's bump is left out whatever its body says, and its other work is kept", () => {
  const bot = { author: 'renovate[bot]' };
  expect(judged('Update dependency pg to v8\n\nIt is faster because it pipelines.', bot)).toBe('dependency');
  expect(judged('Retry uploads twice', bot)).toBeUndefined();
  expect(judged('Retry uploads twice', { parents: ['a', 'b'] })).toBe('merge');
});

test('lockfiles alone are left out, unless the message gives a reason', () => {
  const locks = ['web/package-lock.json', 'Cargo.lock', 'go.sum'];
  expect(trivialFiles({ message: 'Dedupe the tree' }, locks)).toBe('lockfile');
  expect(trivialFiles({ message: 'Dedupe the tree' }, [...locks, 'src/lock.ts'])).toBeUndefined();
  expect(trivialFiles({ message: 'Dedupe, because two Reacts break hooks' }, locks)).toBeUndefined();
});

test('trailers go, and what says something stays', () => {
  const message =
    'Retry uploads\r\n\r\nReason: the CDN drops them.\r\n\r\nFixes: #12\r\nCo-Authored-By: Ben <b@example.com>\r\nChange-Id: I12\r\n(cherry picked from commit abc123)\r\n';
  expect(textOf(parseMessage(message))).toBe('Retry uploads\n\nReason: the CDN drops them.\n\nFixes: #12');
});

test('a signature changes neither the text nor the verdict of any message', () => {
  const messages = fc.string({ unit: 'binary', minLength: 1 }).filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(messages, (message) => {
      const signed = `${message}\n\nSigned-off-by: Ana Maria Lopez <ana@example.com>\n`;
      expect([textOf(parseMessage(signed)), judged(signed)]).toEqual([
        textOf(parseMessage(message)),
        judged(message),
      ]);
    }),
    { seed: 7 },
  );
});
