import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { describeFault } from './describe-fault';
import { LoreError } from './errors';

const SECRET = 'zebra crossing';

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('It did not throw.');
}

const fromPostgres = (code, message) => Object.assign(new Error(message), { code });

test.for([
  ['JSON', () => JSON.parse(SECRET), /^SyntaxError at JSON\.parse/],
  ['a pattern', () => new RegExp(`(${SECRET}`), /^SyntaxError at/],
  ['a BigInt', () => BigInt(SECRET), /^SyntaxError at/],
  [
    'a property',
    () => undefined[SECRET],
    /^TypeError: Cannot read properties of undefined at .*describe-fault\.test/,
  ],
  [
    'a time zone',
    () => new Intl.DateTimeFormat('en', { timeZone: SECRET }),
    /^RangeError: Invalid time zone/,
  ],
  ['a file', () => readFileSync(`/${SECRET}`), /^open ENOENT$/],
  ['a schema', () => z.strictObject({}).parse({ [SECRET]: 1 }), /^ZodError/],
  ['a text like a stack', () => undefined[`\n    at ${SECRET} (a.js:1:1)`], /^TypeError/],
])('what is thrown for %s is told without the value', ([, work, told]) => {
  const error = thrownBy(work);
  expect(error.message).toContain('zebra');
  expect(describeFault(error)).toMatch(told);
  expect(describeFault(error)).not.toContain('zebra');
});

test.for([
  [
    fromPostgres('22P02', `invalid input syntax for type integer: "${SECRET}"`),
    'invalid input syntax for type integer (SQLSTATE 22P02)',
  ],
  [fromPostgres('42601', `syntax error in tsquery: "${SECRET}"`), 'syntax error in tsquery (SQLSTATE 42601)'],
  [fromPostgres('P0001', SECRET), 'the database refused it (SQLSTATE P0001)'],
  [
    fromPostgres('42P01', 'relation "memory" does not exist'),
    'relation "memory" does not exist (SQLSTATE 42P01)',
  ],
  [
    new LoreError('not_found', `No pool is named "${SECRET}".`, { hint: SECRET }),
    'No pool is named (not_found)',
  ],
  [new Error('fetch failed', { cause: new Error(`bad address: ${SECRET}`) }), 'bad address'],
  [SECRET, 'a thrown string'],
])('%s is told as "%s"', ([error, told]) => {
  expect(describeFault(error)).toBe(told);
});
