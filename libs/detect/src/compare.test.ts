// What the detector makes of the judge's odds. The stories test it with the real judge.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareStatements } from './compare';

const statement = (text, more) => ({ text, offset: 0, kind: 'note', scope: null, ...more });
const compare = (a, b, odds = 5, more = {}) =>
  compareStatements(statement(a, more), statement(b, more), async () => odds);

/** "Retry {3|5} times" is the two sentences that differ there. */
const pairOf = (template) => [1, 2].map((side) => template.replace(/\{(.*?)\|(.*?)\}/g, `$${side}`));

test.for([
  ['Flags are {|not }cached.', 'negation'],
  ['{Always|Never} squash commits.', 'directive'],
  ['Retry {3|five} times.', 'value'],
  ['The package manager is {pnpm|yarn}.', 'choice'],
  ['{Billing calls search|Search calls billing}.', 'direction'],
  ['{All|Some} services log as JSON.', 'quantifier'],
  ['{Each service has its own store|Billing reads the tables of search}.', 'quantifier'],
  ['{The API is stateless|Carts live in process memory}.', 'implied'],
])('%s is a clash of %s', async ([template, kind]) => {
  expect((await compare(...pairOf(template))).kind).toBe(kind);
});

test.for([
  ["- {Don't log|Log} passwords.", 'critical'],
  ['We {do not |}store card numbers.', 'critical'],
  ['{Never|Always} commit DB_PASSWORD.', 'critical'],
  ['{Never|Always} log tokens.', 'critical'],
  ['Passwords must have at least {8|12} characters.', 'critical'],
  ['Personal data must be deleted within {30|90} days.', 'critical'],
  ['Function signatures must {|not }have return types.', 'high'],
  ['Redis keys must expire after {60|300} seconds.', 'high'],
  ['API keys must rotate every {30|90} days.', 'high'],
  ['Services communicate {over HTTP|through queues}.', 'high'],
  ['The backup job always runs every {6|12} hours.', 'medium'],
  ['The search service {caches|does not cache} results.', 'medium'],
  ['YAML keys must be {snake_case|camelCase}.', 'low'],
])('%s is %s', async ([template, severity]) => {
  expect((await compare(...pairOf(template))).severity).toBe(severity);
});

test("a memory's kind makes a rule of plain words, but not of an interval", async () => {
  const asRule = async (template) => (await compare(...pairOf(template), 5, { kind: 'rule' })).severity;
  expect(await asRule('Passwords are {hashed|stored as typed}.')).toBe('critical');
  expect(await asRule('The refund poller runs every {5|10} minutes.')).toBe('medium');
});

test('it takes more confidence where the two are not one sentence with a word changed', async () => {
  expect(await compare(...pairOf('Retry {3|5} times.'), 1)).toMatchObject({ confidence: 0.731 });
  expect(await compare(...pairOf('Retry {3|5} times.'), -0.1)).toBeUndefined();
  expect(await compare('The API is stateless.', 'Carts live in process memory.', 2)).toBeUndefined();
});

test('the explanation quotes the sides in the order given', async () => {
  expect((await compare('Retry 5 times.', 'Retry 3 times.')).explanation).toContain('"5" against "3"');
});

test('the verdict is the same in either order, and its spans lie within the statements', async () => {
  const sentence = fc
    .array(fc.constantFrom('we', 'never', 'log', '3', '50', 'keys', 'before', 'all', '🦦'), { minLength: 1 })
    .map((words) => words.join(' '));
  // Like the real judge, it reads the two orders differently.
  const odds = async (first, second) => (first.length % 7) - (second.length % 3);
  let clashes = 0;
  await fc.assert(
    fc.asyncProperty(sentence, sentence, fc.nat(99), async (textA, textB, offset) => {
      const [a, b] = [statement(textA, { offset }), statement(textB)];
      const [forward, backward] = [await compareStatements(a, b, odds), await compareStatements(b, a, odds)];
      expect(backward === undefined).toBe(forward === undefined);
      if (forward === undefined) return;
      clashes += 1;
      expect(backward).toEqual({
        ...forward,
        spans: forward.spans.toReversed(),
        explanation: expect.any(String),
      });
      const [start, end] = forward.spans[0];
      expect([offset <= start, start < end, end <= offset + textA.length]).toEqual([true, true, true]);
    }),
    { seed: 3, numRuns: 300 },
  );
  expect(clashes).toBeGreaterThan(50);
});
