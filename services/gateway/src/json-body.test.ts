import { expect, test } from 'vitest';
import { parseJsonBody } from './json-body';

const parse = (text) => parseJsonBody(Buffer.from(text));
const nested = (levels) => `{"text":"a","scope":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;
const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

test('64 levels are read, and 65 refused by the name of their field', () => {
  expect(parse(nested(64))).toHaveProperty('scope');
  expect(() => parse(nested(65))).toThrow(refusal('invalid_input', /^scope: .*64 levels/));
});

test('too many values are refused before they are parsed', () => {
  expect(() => parse(`[${'{},'.repeat(60_000)}`)).toThrow(refusal('too_large', /100000 values/));
});

test('brackets, commas and escapes in a text are no structure', () => {
  const body = { title: '\\', text: '\\"[{,'.repeat(60_000) };
  expect(parse(JSON.stringify(body))).toEqual(body);
});

test('the fullest batch passes', () => {
  const item = { text: 'a', tags: Array(50).fill('a'), paths: Array(100).fill('a'), scope: {}, source: {} };
  expect(parse(JSON.stringify({ items: Array(200).fill(item) })).items).toHaveLength(200);
});
