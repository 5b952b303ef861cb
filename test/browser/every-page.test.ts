import { beforeAll, expect } from 'vitest';
import {
  button,
  details,
  dialog,
  expectAccessible,
  expectInert,
  HOSTILE,
  newPage,
  pageOf,
  PHONE,
  rows,
  see,
  story,
  toast,
  useChromium,
} from '../support/pages';
import { CACHE, CARDS, INTERVAL } from '../support/statements';
import { daemon, team } from '../support/team';

useChromium();

const DETAILS = {
  title: HOSTILE,
  tags: ['<b>\u202e'],
  scope: { branch: HOSTILE },
  paths: [HOSTILE],
  source: { path: `${'long'.repeat(40)}/${HOSTILE}`, url: 'javascript:alert(1)' },
};

let pool, ben, conflict, dismissed, proposal, memory;

beforeAll(async () => {
  if (daemon === undefined) return;
  const people = await team('FULL', { ana: 'writer', ben: 'owner' });
  ({ pool, ben } = people);
  const agent = await people.ana.signIn({ kind: 'agent', label: '<i>\u202eagent' });
  ({ id: memory } = await agent.remember(`${CARDS[0]}\n\n${HOSTILE}`, { ...DETAILS, key: HOSTILE }));
  for (const text of [CARDS[1], 'Log the full card number when a payment fails.', ...CACHE, INTERVAL[0]])
    await agent.remember(text);
  const { conflicts } = await ben.call('conflict_check', { pool });
  [conflict, dismissed] = [conflicts[0].id, conflicts.at(-1).id];
  await ben.call('conflict_dismiss', { id: dismissed, reason: HOSTILE });
  await agent.call('report_feedback', { id: memory, verdict: 'wrong', reason: HOSTILE });
  await people.setMode('PROTECTED');
  ({ proposal_id: proposal } = await agent.remember(`${INTERVAL[1]}\n\n${HOSTILE}`, {
    ...DETAILS,
    key: HOSTILE,
  }));
});

story.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])('every page is accessible on %s, in light and dark', { timeout: 400_000 }, async (_screen, options) => {
  const signedOut = await newPage(options);
  await signedOut.goto('/');
  await see(signedOut, 'Personal token');
  await expectAccessible(signedOut, 'signing in');

  const page = await pageOf(ben, '/', options);
  for (const [path, text, ...dialogs] of [
    [`/pools/${pool}/conflicts`, 'group of 2'],
    [`/pools/${pool}/conflicts?status=resolved`, 'No resolved conflicts'],
    [`/conflicts/${conflict}`, 'also clashes with', 'Keep the earlier', 'Scope them all'],
    [`/conflicts/${dismissed}`, 'It was dismissed'],
    [`/pools/${pool}/proposals`, 'medium conflict'],
    [`/proposals/${proposal}`, 'In the pool', 'Edit'],
    [`/pools/${pool}/memories`, 'disputed'],
    [`/memories/${memory}`, 'a critical conflict', 'Wrong'],
    [`/pools/${pool}/feedback`, '1 open report'],
    [`/pools/${pool}/feedback/${memory}`, 'Still holds', 'Replace'],
    [`/pools/${pool}/activity`, 'As a table'],
    [`/pools/${pool}/members`, 'Change role', 'Settings', 'Keys and theme'],
    ['/conflicts/unknown', 'No such conflict'],
  ]) {
    await page.goto(path);
    await see(page, text);
    await expectAccessible(page, path);
    for (const name of dialogs) {
      await button(page, name).click();
      await dialog(page).waitFor();
      await expectAccessible(page, name);
      await page.keyboard.press('Escape');
    }
  }

  await page.goto(`/conflicts/${dismissed}`);
  await button(page, 'Reopen').click();
  await see(toast(page), 'Reopened');
  await ben.call('conflict_dismiss', { id: dismissed, reason: HOSTILE });
  await expectAccessible(page, 'a toast');
});

story('hostile text stays text, and an approver sees its hidden characters', async () => {
  const page = await pageOf(ben, '/');
  for (const path of [
    `/conflicts/${conflict}`,
    `/conflicts/${dismissed}`,
    `/memories/${memory}`,
    `/pools/${pool}/feedback/${memory}`,
    `/proposals/${proposal}`,
  ]) {
    await page.goto(path);
    await details(page).locator('article').waitFor();
    await expectInert(page.locator('#root'));
  }
  await see(details(page), /It holds \d+ hidden characters/);

  await button(page, 'Edit').click();
  const text = dialog(page).getByLabel('Text');
  expect(await text.inputValue()).toContain('⟦U+202E⟧evil⟦U+200B⟧');
  await text.fill('Pasted\u2066 words');
  expect(await text.inputValue()).toBe('Pasted⟦U+2066⟧ words');
  await button(page, 'Remove hidden characters').first().click();
  expect(await text.inputValue()).toBe('Pasted words');
});

story('every section fits the navigation at any width', async () => {
  const page = await pageOf(ben, `/pools/${pool}/feedback`);
  await rows(page).first().waitFor();
  for (const width of [320, 896, 1120, 1216, 1408]) {
    await page.setViewportSize({ width, height: 700 });
    const spilling = await page
      .locator('.top-bar, .sections')
      .evaluateAll((bars) => bars.filter((bar) => bar.scrollWidth > bar.clientWidth).length);
    expect.soft(spilling, `at ${width} pixels`).toBe(0);
  }
});

story('on a phone, keys do not reach a proposal that is not on the screen', async () => {
  const page = await pageOf(ben, `/pools/${pool}/proposals`, PHONE);
  await rows(page).first().waitFor();
  await page.keyboard.press('a');
  await page.waitForResponse('**/v1/proposal_queue');
  expect((await ben.proposal(proposal)).status).toBe('pending');
});
