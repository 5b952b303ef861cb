import fc from 'fast-check';
import { expect, test } from 'vitest';
import { termsOfQuery } from './bm25';
import { excerptsOf } from './excerpts';
import { isOnlyPath, pathsAskedFor, pathsIn } from './paths';
import { countTerms } from './terms';

const termsOf = (text) => Object.keys(countTerms(text).terms);

test.for([
  ['retrying deployments', 'We retried the deployment.'],
  ['lease manager', 'Call acquireLeaseManagerLock() first.'],
  ['github', 'It is on GitHub.'],
  ['http server', 'See HTTPServer.'],
  ['urls', 'List the URLs.'],
  ['ERR_LEASE_409', 'It threw (err_lease_409).'],
  ['@acme/ui', 'Import from "@acme/ui".'],
  ['C++', 'It is C++, not Go.'],
  ['src/a.ts', 'Open src\\a.ts.'],
  ['cafe', "The café's menu"],
  ['ＡＰＩ', 'the API'],
  ['数据库', '我们的数据库使用Postgres。'],
  ['postgres', '我们的数据库使用Postgres。'],
  ['デプロイ', '金曜日のデプロイは禁止です'],
  ['배포', '금요일에는 배포를 금지합니다'],
  ['constructor', 'The constructor throws.'],
])('every term of %j is in %j', ([query, text]) => {
  expect(termsOf(query)).not.toEqual([]);
  expect(termsOf(text)).toEqual(expect.arrayContaining(termsOf(query)));
});

test.for(['ab123456', '12345678', 'abc1d2e3'])('the start %s of a hash finds the whole', (start) => {
  const { terms } = countTerms(`Fixed in ${start}9f8e7d6c5b4a39281706f5e4d3c2b1a0.`);
  expect(termsOfQuery(start).some(({ term }) => term in terms)).toBe(true);
});

test('C, C++ and C# share no term', () => {
  expect(new Set(['C', 'C++', 'C#'].flatMap(termsOf)).size).toBe(3);
});

test.for([
  ['Edit src/billing/refund.ts, then README.md.', ['src/billing/refund.ts', 'README.md']],
  ['All under `services/api` and ./infra/ and **/*.sql', ['services/api', 'infra', '**/*.sql']],
  ['See **docs/a.md** and src\\main.rs:12', ['docs/a.md', 'src/main.rs']],
  [
    'Not in app/[id]/page.tsx (or app/(auth)/[[...rest]].tsx)',
    ['app/[id]/page.tsx', 'app/(auth)/[[...rest]].tsx'],
  ],
  ['Read and/or write 24/7 in Node.js at https://example.com/a.html or example.com', []],
])('the paths in %j', ([text, paths]) => {
  expect(pathsIn(text)).toEqual(paths);
});

test.for([
  ['"src/a.ts:42:7"', ['src/a.ts'], true],
  ['/api/users', ['/api/users'], false],
  ['What does GET /api/users return?', [], false],
  ['at f (/app/src/x.ts:42:7)', ['/app/src/x.ts'], false],
  [`a/${'.'.repeat(60_000)}x`, ['a'], false],
])('the paths that query %# asks for', ([query, paths, isOnly]) => {
  expect([pathsAskedFor(query), isOnlyPath(query)]).toEqual([paths, isOnly]);
});

const pieces = fc.constantFrom(
  'word ',
  'aB_c/',
  '. ',
  '\n\n',
  '\r\n',
  '数据',
  '😀',
  'é',
  '++',
  "'s ",
  'x'.repeat(90),
);
const texts = fc.array(fc.oneof(pieces, fc.string({ unit: 'grapheme' })), { maxLength: 200, size: 'max' });

test('excerpts are short, in order, and hold all but the spaces between them', () => {
  const holds = fc.property(texts, (parts) => {
    const text = parts.join('');
    const excerpts = excerptsOf(text).map((span) => text.slice(...span));
    expect(excerpts.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    expect(excerpts.filter((excerpt) => excerpt.length > 500 || !excerpt.isWellFormed())).toEqual([]);
  });
  fc.assert(holds, { seed: 7 });
});

test('any text gives terms that Postgres can store and index', () => {
  const holds = fc.property(texts, (parts) => {
    const unfit = termsOf(parts.join('')).filter(
      (term) => term === '' || !term.isWellFormed() || Buffer.byteLength(term) > 2000,
    );
    expect(unfit).toEqual([]);
  });
  fc.assert(holds, { seed: 7 });
});
