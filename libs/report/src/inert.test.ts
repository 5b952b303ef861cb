import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inertJson, quoted } from './inert';

const ACTIVE = ['\x1b[2J', '\x9b', '\r', '\u202e', '\u{e0041}', '\u2028', '##['];

test('hidden characters are spelled out, and every line is marked as quoted', () => {
  expect(quoted('a\u202eb\r\n::error::c')).toBe('| a\\u{202e}b\n| ::error::c');
});

test('no text stays active in a terminal, and JSON keeps its value', () => {
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom(...ACTIVE, '\n', '#', '\\')))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (value) => {
      const printed = quoted(value) + inertJson({ value });
      expect(ACTIVE.filter((active) => printed.includes(active))).toEqual([]);
      expect(JSON.parse(inertJson({ value }))).toEqual({ value });
    }),
    { seed: 5, numRuns: 300 },
  );
});
