import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contract, OPERATION_NAMES } from './contract';
import { LoreError } from './errors';
import { parseInput } from './parse-input';

test('null counts as left out', () => {
  const input = { pool: null, items: [{ text: 'a', title: null, scope: { branch: null } }] };
  expect(parseInput('remember_many', input)).toEqual({ items: [{ text: 'a', scope: {} }], wait_ms: 0 });
});

test.for(['2026-03-01', '2026-03-01T09:30Z', '2026-03-01T09:30:00.123456+01:00'])('%s is a time', (as_of) => {
  expect(parseInput('remember', { text: 'a', as_of })).toMatchObject({ as_of });
});

test('any input is either refused with a 4xx, or comes out as something that Postgres can hold', () => {
  const value = fc.oneof(
    fc.jsonValue({ stringUnit: 'binary' }),
    fc.constantFrom('a', 'FULL', 'agent', 'a\0', '\ud800', 1),
  );
  const call = fc.constantFrom(...OPERATION_NAMES).chain((name) => {
    const field = fc.constantFrom('id', ...Object.keys(contract[name].input.shape));
    return fc.tuple(fc.constant(name), fc.oneof(value, fc.dictionary(field, value, { maxKeys: 2 })));
  });
  const outcomes = new Set();
  fc.assert(
    fc.property(call, ([name, body]) => {
      try {
        const parsed = JSON.stringify(parseInput(name, body));
        outcomes.add(/\\u(0000|d[89a-f])/.test(parsed) ? 'unstorable' : 'accepted');
      } catch (error) {
        outcomes.add(error instanceof LoreError ? error.httpStatus : error);
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
  expect(outcomes).toEqual(new Set(['accepted', 400]));
});
