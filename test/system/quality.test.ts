// Floors a little below today's figures on the project's own labelled sets, with the real models.
import { withLocalModels } from '@lorepool/scan';
import { expect, test } from 'vitest';
import { lorepool } from '../../tools/eval/detector';
import { MODEL_OPTIONS } from '../../tools/eval/model-options';
import { runSet, scoreOf } from '../../tools/eval/score';
import { findSets } from '../../tools/eval/sets';

const withDetector = (work) =>
  withLocalModels({ ...MODEL_OPTIONS, resultsFolder: undefined }, (models) => work(lorepool(models)));

test.for([
  ['pairs', 32, 2],
  ['plans', 33, 4],
  ['pool', 14, 4],
])(
  'in the set %s it finds at least %i, with at most %i false',
  { timeout: 600_000 },
  async ([name, leastFound, mostFalse]) => {
    const set = findSets('tools/eval/sets').find((one) => one.name === name);
    const { found, falseAlarms } = scoreOf(await withDetector((detector) => runSet(set, detector)));
    expect(found).toBeGreaterThanOrEqual(leastFound);
    expect(falseAlarms).toBeLessThanOrEqual(mostFalse);
  },
);

const FAULTS = [
  ['conflict', 'Use yarn for installs.', 'Use pnpm for installs.'],
  ['conflict', 'Indent with tabs.', 'Indent with spaces.'],
  [
    'conflict',
    'Payments must not call notifications directly because of the retry storm in March.',
    'Plan: have PaymentService invoke NotificationClient.send() after the charge.',
  ],
  ['conflict', 'The database listens on port 5433.', 'The database listens on port 5434.'],
  ['conflict', 'Replies must take under 30 s.', 'A reply takes 2 minutes.'],
  [
    'compatible',
    'Checked with: pytest tests/test_sync.py (7 passed)',
    'Checked with: pytest tests/test_sync.py (9 passed)',
  ],
  [
    'compatible',
    'On the large fixture a cold build takes 41 s.',
    'Measured a cold build of the large fixture: 38 s.',
  ],
  ['compatible', 'This is not run by make check.', 'Checked with: make check'],
  [
    'compatible',
    'Run only the browser tests: `npm run e2e`',
    '`npm test`: unit tests only, without the browser tests',
  ],
  [
    'compatible',
    'The cache folder defaults to `.cache` (set in Loader)',
    'Override it by passing `cacheDir` to the Loader constructor',
  ],
  ['compatible', 'The worker gives up after 90 s.', 'A job gets 1.5 minutes before the worker gives up.'],
];

test('each known kind of fault has its right answer', async () => {
  const rows = FAULTS.map(([label, a, b]) => ({ label, a, b }));
  const cases = await withDetector((detector) => runSet({ shape: 'pairs', rows }, detector));
  expect(cases.map(({ alarm, texts }) => [alarm ? 'conflict' : 'compatible', ...texts])).toEqual(FAULTS);
});
