import { expect, test } from 'vitest';
import { citationsOf } from './citations';

const cited = (text) => citationsOf({ kind: 'rule', title: null, text, source: null, paths: [] });
const symbolsIn = (text) => cited(text).names.flatMap(({ name, isPlain }) => (isPlain ? [] : name));

test.each([
  ['The `charge` function never rounds.', ['charge']],
  ['Keep the constant `LIMIT` low.', ['LIMIT']],
  ['Call `retry(task)` only once.', ['retry']],
  ['Never push to `main`, and keep the hash function fast.', []],
])('%j cites %j without naming a file', (text, symbols) => {
  expect(symbolsIn(text)).toEqual(symbols);
});

test('a build file is cited though it has no extension', () => {
  expect(cited('The Makefile builds deploy/Dockerfile.').paths).toEqual(['Makefile', 'deploy/Dockerfile']);
});
