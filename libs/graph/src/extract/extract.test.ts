import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyOf } from '../keys';
import { extract } from './extract';

function relationsIn(text, more) {
  const { mentions, relations } = extract({ text, ...more });
  const nameOf = (key) => mentions.find((mention) => mention.key === key).name;
  return relations.map(
    ({ from, type, to, stance }) =>
      `${nameOf(from)} ${type} ${nameOf(to)}${stance === 'stated' ? '' : ` (${stance})`}`,
  );
}

const typesIn = (memory) =>
  Object.fromEntries(
    extract(memory).mentions.flatMap(({ name, type, isSalient }) => (isSalient ? [[name, type]] : [])),
  );

test.each([
  ['web calls api', 'web calls api'],
  ['api owned by ops', 'ops owns api'],
  ['kiosk authenticates with vault', 'kiosk authenticates_with vault'],
  ['Grace owns billing.', 'Grace owns billing'],
  ['api: Uses Postgres', 'api uses Postgres'],
  ['Jo_Park works at Northfield_College', 'Jo_Park works_at Northfield_College'],
  ['tax-api is called by the cart service.', 'cart service calls tax-api'],
  ['Solr was replaced by Typesense.', 'Typesense replaces Solr'],
  ['We moved from Solr to Typesense.', 'Typesense replaces Solr'],
  ['MAX_SEATS is set in config/app.yaml.', 'config/app.yaml configures MAX_SEATS'],
  ['cart-api must never call tax-api.', 'cart-api calls tax-api (denied)'],
  ["cart-api isn't owned by Imani.", 'Imani owns cart-api (denied)'],
  ['Rejected: cart-api uses Mapbox.', 'cart-api uses Mapbox (rejected)'],
  ['cart-api is a small service. It uses Redis.', 'cart-api uses Redis'],
  ['cart-api calls tax-api and fx-api uses Redis.', 'cart-api calls tax-api', 'fx-api uses Redis'],
  [
    'cart-api reads from Redis but never writes to Redis.',
    'cart-api reads_from Redis',
    'cart-api writes_to Redis (denied)',
  ],
  ['cart-api, which calls tax-api, runs on Nomad.', 'cart-api calls tax-api', 'cart-api runs_on Nomad'],
  ['Check the dead letter queue (DLQ) daily.', 'dead letter queue alias DLQ'],
  ['Mosaic (formerly map-tiler) uses Redis.', 'Mosaic alias map-tiler', 'Mosaic uses Redis'],
  ['We renamed map-tiler to Mosaic.', 'Mosaic alias map-tiler'],
  ['The routing service (Mosaic) uses Redis.', 'routing service alias Mosaic', 'routing service uses Redis'],
  ['map-service (Mosaic) is slow.', 'map-service alias Mosaic'],
  ['Mosaic is our routing service.', 'Mosaic alias routing service'],
  ['Mosaic, our routing service, is slow.', 'Mosaic alias routing service'],
  ['map-tiler, a.k.a. Mosaic, is slow.', 'map-tiler alias Mosaic'],
  ['map-tiler (codename Mosaic) is slow.', 'map-tiler alias Mosaic'],
  ['Service A depends on Service B.', 'Service A depends_on Service B'],
  ['cart-api has a hard dependency on tax-api.', 'cart-api depends_on tax-api'],
  ['tax-api is a dependency of cart-api.', 'cart-api depends_on tax-api'],
  ['cart-api communicates with tax-api via gRPC.', 'cart-api calls tax-api'],
  ['Grace is the owner of cart-api.', 'Grace owns cart-api'],
  ['The owner of cart-api is Imani.', 'Imani owns cart-api'],
  ['We use Redis for caching in cart-api.', 'cart-api uses Redis'],
  ['The retry logic lives in src/retry.ts.', 'retry logic defined_in src/retry.ts'],
  ['The retry logic is implemented in src/retry.ts.', 'retry logic defined_in src/retry.ts'],
])('%s', (text, ...relations) => {
  expect(relationsIn(text)).toEqual(relations);
});

test.each([
  'Does cart-api call tax-api?',
  'If cart-api calls tax-api, the test fails.',
  'cart-api could use Redis.',
  'I think cart-api uses Redis.',
  'cart-api used to call tax-api.',
  'cart-api must not call tax-api without a timeout.',
  'cart-api never calls tax-api, except at checkout.',
  'cart-api uses Redis or Valkey.',
  'No other service calls tax-api.',
  '# Use Names as Keys',
  'Traffic from cart-api uses TLS.',
  'Database writes to Postgres are batched.',
  'The cache (Redis) is flushed nightly.',
  'The ledger service (Kotlin) is slow.',
  'The ledger service (EU) is slow.',
  'Mosaic is the slowest service.',
  'Mosaic is not the routing service.',
  'Mosaic is the backup service for Europe.',
  'Option B: cart-api uses Redis.',
  '```\ncart-api calls tax-api\n```',
])('%s states nothing', (text) => {
  expect(relationsIn(text)).toEqual([]);
});

test("a rejected option's relations are marked, and it renames nothing", () => {
  const text = 'cart-api uses Mapbox. cart-api is renamed to Trolley. cart-api never calls tax-api.';
  expect(relationsIn(text, { rejected: true })).toEqual(['cart-api uses Mapbox (rejected)']);
});

test("a commit's subject is an order, and its title names its author", () => {
  const commit = { text: 'fix writes to cache', kind: 'commit', title: 'Commit 1a2b3c4 by Imani Okoro' };
  expect(extract(commit)).toMatchObject({
    relations: [],
    mentions: expect.arrayContaining([expect.objectContaining({ name: 'Imani Okoro', type: 'person' })]),
  });
});

test("a document's title names things, and its headings do not", () => {
  const names = Object.keys(typesIn({ text: 'It is slow.', title: 'Move to Redis > The Consequences' }));
  expect(names).toContain('Redis');
  expect(names.join()).not.toMatch(/The|Consequences/i);
});

test('"we" speaks for the service in scope', () => {
  expect(relationsIn('We use Redis.')).toEqual([]);
  expect(relationsIn('We use Redis. Call Imani.', { scope: { service: 'cart' } })).toEqual([
    'cart uses Redis',
  ]);
});

test('spelling, wording and structure give the types', () => {
  const text = 'Ask Imani before you change MAX_SEATS, `@acme/ui`, docs/seats.md or the Heimdall service.';
  expect(typesIn({ text, tags: ['seating'], paths: ['src/seats/**/*.ts'] })).toEqual({
    Imani: 'person',
    MAX_SEATS: 'setting',
    '@acme/ui': 'library',
    'docs/seats.md': 'file',
    Heimdall: 'service',
    'Heimdall service': 'service',
    seating: 'topic',
    'src/seats': 'file',
  });
  expect(typesIn({ text: '山田: Prefers tea', title: '山田', tags: ['person'] })).toEqual({ 山田: 'person' });
  expect(typesIn({ text: '支付服务使用Redis缓存，配置在config/app.yaml中。' })).toEqual({
    Redis: 'name',
    'config/app.yaml': 'file',
  });
});

test('spellings share a key, and different names do not', () => {
  const spellings = [
    'PaymentService',
    'payment-service',
    'payment_svc',
    'Payments service',
    'PAYMENT SERVICES',
    './payment-services/',
  ];
  expect(new Set(spellings.map(keyOf)).size).toBe(1);
  const names = ['C', 'C++', 'C#', 'HTTP', 'HTTPS', 'env', '.env', 'a/bc.ts', 'ab/c.ts'];
  expect(new Set(names.map(keyOf)).size).toBe(names.length);
});

test('any text gives rows that can be stored, and spans that lie in it', () => {
  const word = fc.constantFrom(
    ..."cart-api Redis the calls uses is by not and , ( ) . ` aka which constructor 's __proto__ \n src/a.ts".split(
      ' ',
    ),
  );
  const texts = fc.array(fc.oneof({ arbitrary: word, weight: 9 }, fc.string({ unit: 'grapheme' })), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(texts, (words) => {
      const text = words.join(' ');
      const { mentions, relations } = extract({ text });
      expect(new Set(mentions.map(({ name }) => name)).size).toBe(mentions.length);
      expect(mentions.filter(({ name, key }) => !name.isWellFormed() || key !== keyOf(name))).toEqual([]);
      for (const { span } of [...mentions, ...relations]) expect(text.slice(...span).trim()).not.toBe('');
    }),
    { seed: 7, numRuns: 500 },
  );
});
