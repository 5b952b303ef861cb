import { expect } from 'vitest';
import { folderWith, importAs, list } from '../support/documents';
import { button, details, expectAccessible, pageOf, see, story, useChromium } from '../support/pages';
import { team } from '../support/team';

useChromium();

story("an import's proposal is read a page at a time", async () => {
  const { pool, ana, ben } = await team('PROTECTED', { ana: 'writer', ben: 'approver' });
  const options = Array.from({ length: 25 }, (_, number) => `Vendor ${number}`);
  const notes = folderWith({ 'a.md': `# Hosting\n\n#${list('Rejected options', ...options)}` });
  const { proposal_id: id } = await importAs(ana, pool, notes.root);
  const page = await pageOf(ben, `/pools/${pool}/proposals/${id}`);
  await see(details(page), 'Changes 1 to 20 of 25');
  await button(page, 'Next').click();
  await see(details(page), 'Vendor 24');
  expect(await details(page).getByText('Vendor 19').count()).toBe(0);
  await expectAccessible(page, 'an import');
});
