import { expect } from 'vitest';
import { BILLING, indexAs } from '../support/code';
import {
  button,
  details,
  dialog,
  expectAccessible,
  pageOf,
  pressKeyOf,
  rows,
  see,
  story,
  toast,
  useChromium,
} from '../support/pages';
import { repository } from '../support/project';
import { UNRELATED } from '../support/statements';
import { team } from '../support/team';

useChromium();

const NOW = { wait_ms: 0 };
const report = ({ agent }, id, reason) => agent.call('report_feedback', { id, verdict: 'wrong', reason });
/** It has a request of its own, so it may change before or after the rest of the page. */
const countOf = (page) =>
  page
    .getByRole('link', { name: /^Feedback/ })
    .locator('.badge')
    .textContent();

story('a reader reports a memory, and its author keeps it, undoes that, and replaces it', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'reader' });
  const { id } = await ana.remember(UNRELATED[0], NOW);
  const bens = await pageOf(ben, `/memories/${id}`);
  await pressKeyOf(bens, 'Useful');
  await see(bens, '1 useful');
  await pressKeyOf(bens, 'Outdated');
  await dialog(bens).getByLabel('What you found').fill('We moved to Penpot.');
  await button(bens, 'Report').click();
  await see(bens, '1 outdated');

  const page = await pageOf(ana, `/pools/${pool}/feedback`);
  await see(details(page), 'We moved to Penpot.');
  await expect.poll(() => countOf(page)).toBe('1');
  await pressKeyOf(page, 'Still holds');
  await see(details(page), 'found that the memory still holds');
  await expect.poll(() => countOf(page)).toBe('0');
  await rows(page).locator('[data-settled=true]').waitFor();
  await pressKeyOf(page, 'Undo');
  await see(toast(page), 'Reopened 1 report');

  await pressKeyOf(page, 'Replace');
  await dialog(page).getByLabel('What holds instead').fill('Designers keep their mock-ups in Penpot.');
  await button(page, 'Replace it').click();
  await see(details(page), 'holds in its place');
  await expect.poll(() => countOf(page)).toBe('0');
  expect(await ana.texts()).toEqual(['Designers keep their mock-ups in Penpot.']);
});

story('in a PROTECTED pool, retiring a reported memory is a proposal', async () => {
  const { pool, ana, ben, setMode } = await team('FULL', { ana: 'writer', ben: 'approver' });
  const { id } = await ana.remember(UNRELATED[0], NOW);
  await setMode('PROTECTED');
  for (const person of [ana, ben]) await report(person, id, `Says ${person.name}.`);

  const page = await pageOf(ana, `/pools/${pool}/feedback`);
  await see(rows(page), '2 reports');
  await see(details(page), 'An approver can close it');
  expect(await button(page, 'Still holds').isDisabled()).toBe(true);
  await pressKeyOf(page, 'Retire');
  await button(page, 'Retire it').click();
  await see(toast(page), 'Proposed');
  expect(await countOf(page)).toBe('2');

  const { proposals } = await ben.call('proposal_list', { pool });
  await ben.call('proposal_approve', { id: proposals[0].id });
  await see(details(page), 'The memory is retired.');
});

story('a search marks the passage that matched, and narrows by path and date', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const filler = UNRELATED.map(
    (sentence) => `${sentence} Nobody remembers who arranged it so, or when that was, or why.`,
  );
  const last = 'The signing key of the ledger is rotated every ninety days.';
  const source = { repo: 'https://github.com/acme/ledger.git', path: 'docs/office.md', line: 3 };
  await ana.remember([...filler, ...filler, last].join('\n\n'), { kind: 'handoff', source, ...NOW });
  await ana.remember('Ledger entries are never updated.', { paths: ['ledger/**'], ...NOW });

  const page = await pageOf(ana, `/pools/${pool}/memories?q=how+often+is+the+signing+key+rotated`);
  await see(details(page).locator('mark'), last);
  expect(await details(page).textContent()).not.toContain(UNRELATED[0]);
  await expectAccessible(page, 'a search');
  await button(page, 'Show the whole text').click();
  await see(details(page), UNRELATED[0]);
  expect(await page.getByRole('link', { name: 'Open the source at github.com' }).getAttribute('href')).toBe(
    'https://github.com/acme/ledger/blob/HEAD/docs/office.md#L3',
  );

  await page.getByLabel('Search memories').fill('ledger');
  await page.getByLabel('Path').fill('ledger/entry.ts');
  await button(page, 'Search').click();
  await see(page, /^1 result/);
  await see(rows(page), 'Governs: ledger/**');
  await page.getByLabel('As of').fill('2001-01-01');
  await button(page, 'Search').click();
  await see(page, 'Nothing fits');
  expect(await rows(page).count()).toBe(0);
});

story('a memory is marked as possibly stale once the code that it cites has changed', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const { cwd, write } = repository({ 'src/billing.ts': BILLING });
  await indexAs(ana, pool, cwd);
  await ana.remember('chargeInvoice takes the money at once.', NOW);
  const page = await pageOf(ana, `/pools/${pool}/memories?q=chargeInvoice`);
  await see(details(page), 'takes the money at once');
  expect(await page.getByText('possibly stale').count()).toBe(0);

  write('src/billing.ts', BILLING.replace('capture', 'authorise'));
  await indexAs(ana, pool, cwd);
  await page.reload();
  for (const part of [rows(page), details(page)]) {
    await see(part, 'possibly stale');
    await see(part, 'src/billing.ts');
  }
  await see(details(page), 'It may be stale, because of code that it cites');
  await expectAccessible(page, 'a stale memory');
});

story('a commit shows its files, and leads to its decision and back', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const decision = 'Ledger entries are never updated.';
  const statements = [{ id: 'one', text: decision, kind: 'decision' }];
  await ana.agent.call('capture', { pool, conversation: 'one', work_tree: 'tree', statements });
  await expect.poll(() => ana.texts()).toEqual([decision]);
  const now = new Date().toISOString();
  const commit = {
    commit: 'a'.repeat(40),
    message: 'Append corrections',
    author: 'Ana',
    authored_at: now,
    files: ['ledger/entry.ts'],
    written: { to: now, work_tree: 'tree' },
  };
  await ana.call('commit_record', { pool, repo: 'github.com/acme/ledger', commits: [commit] });

  const page = await pageOf(ana, `/pools/${pool}/memories`);
  await page.getByLabel('Kind').selectOption('commit');
  await see(rows(page), 'Files: ledger/entry.ts');
  await details(page).getByRole('link', { name: decision }).click();
  await details(page).getByRole('link', { name: commit.message }).waitFor();
  await expectAccessible(page, 'a linked commit');
});
