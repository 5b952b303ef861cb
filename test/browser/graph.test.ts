import { beforeAll, expect } from 'vitest';
import {
  expectAccessible,
  expectInert,
  HOSTILE,
  pageOf,
  PHONE,
  see,
  story,
  useChromium,
} from '../support/pages';
import { daemon, team } from '../support/team';

useChromium();

const drawing = (page) => page.getByRole('group', { name: 'Drawing' });
const node = (page, name) => drawing(page).getByRole('link', { name: `${name},` });
const evidence = (page) => page.getByRole('region', { name: 'Evidence' });
const boxesOf = (page) =>
  drawing(page)
    .locator('.node > g > rect, .line-label > rect')
    .evaluateAll((boxes) => boxes.map((box) => box.getBoundingClientRect().toJSON()));

let path, ana;

beforeAll(async () => {
  if (daemon === undefined) return;
  const people = await team('FULL', { ana: 'writer' });
  [path, ana] = [`/pools/${people.pool}/graph`, people.ana];
  for (const [text, more] of [
    ['booking-api calls rate-engine and writes to Postgres.', { kind: 'decision' }],
    ['The driver app must never call booking-api.', { kind: 'rule' }],
    ['Marta owns booking-api, which is configured in deploy/production/booking/values.yaml.'],
    ['rate-engine uses `decimal-js`.'],
    [`booking-api logs this: ${HOSTILE}`, { tags: ['<b>\u202e'] }],
  ])
    await ana.remember(text, { wait_ms: 0, ...more });
});

story('a reader walks by mouse and by keyboard, down to the memory', async () => {
  const page = await pageOf(ana, path);
  await node(page, 'booking-api').click();
  await see(evidence(page), 'Decisions and rules');
  await expectInert(evidence(page));

  await drawing(page).getByText('never calls').click();
  expect(await page.locator(':focus').textContent()).toContain('The driver app must never call booking-api.');

  await node(page, 'rate-engine').press('Enter');
  await page.getByRole('heading', { name: 'rate-engine' }).waitFor();
  await page.keyboard.press('Tab');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('rate-engine, service, 2 memories');
  expect(await node(page, 'Marta').count()).toBe(0);
  await page.getByRole('link', { name: '2 steps' }).click();
  await node(page, 'Marta').waitFor();

  await page.getByRole('list', { name: 'Relations' }).getByText('rate-engine uses').last().click();
  await page.waitForURL(/\/memories\/mem_/);
});

story('a mistyped name offers near ones, and an empty pool says how to start', async () => {
  const page = await pageOf(ana, path);
  await page.getByRole('searchbox', { name: 'Find a name' }).fill('bookng api');
  await page.keyboard.press('Enter');
  await see(page, 'No memory mentions');
  await expectAccessible(page, 'near names');
  await page.getByRole('link', { name: 'booking-api' }).click();
  await node(page, 'Postgres').waitFor();

  const { pool, ben } = await team('FULL', { ben: 'reader' });
  await see(await pageOf(ben, `/pools/${pool}/graph`), 'Nothing to draw yet');
});

story.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])(
  'on %s it is accessible, no label covers another, and it is drawn the same each time',
  async (_screen, options) => {
    const page = await pageOf(ana, path, options);
    for (const address of [path, `${path}?name=booking-api`]) {
      await page.goto(address);
      await node(page, 'Postgres').waitFor();
      await expectAccessible(page, address);
    }
    const boxes = await boxesOf(page);
    const overlap = (one, other) =>
      one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
    expect(boxes.length).toBeGreaterThan(10);
    expect(boxes.filter((one) => boxes.some((other) => other !== one && overlap(one, other)))).toEqual([]);

    const lines = () =>
      drawing(page)
        .locator('.line')
        .evaluateAll((all) => all.map((line) => line.getAttribute('d')));
    const first = await lines();
    await page.reload();
    await expect.poll(lines).toEqual(first);
  },
);
