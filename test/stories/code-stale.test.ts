import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { BILLING, indexAs } from '../support/code';
import { repository } from '../support/project';
import { story, team } from '../support/team';

const EDITED = BILLING.replace('capture', 'authorise');

async function shop(mode = 'FULL') {
  const { pool, ana, ben } = await team(mode, { ana: 'writer', ben: 'writer' });
  const files = repository({ 'src/billing.ts': BILLING, 'docs/rules.md': 'Pay on time.' });
  const index = (options) => indexAs(ana, pool, files.cwd, options);
  async function remember(text, more) {
    const { id } = await ana.remember(text, { wait_ms: 0, ...more });
    // Files are dated by a clock that lags by up to 10 ms, and the next edit must be the later one.
    await setTimeout(20);
    return id;
  }
  /** As `change path symbol`. */
  async function marks(id, reader = ana) {
    const found = (await reader.recall((await reader.memory(id)).text)).find((result) => result.id === id);
    return found.possibly_stale.map(({ change, path, symbol }) =>
      [change, path, symbol].filter(Boolean).join(' '),
    );
  }
  return { ...files, pool, ana, ben, index, remember, marks };
}

story('a memory is marked when the code that it cites changes or goes, until that is reverted', async () => {
  const { cwd, write, index, remember, marks } = await shop();
  const ids = [
    await remember('Money is only ever moved in billing.ts.'),
    await remember('Amounts are in cents.', { source: { path: 'src/billing.ts' } }),
    await remember('chargeInvoice takes the money at once.'),
    await remember('refundPayment in src/billing.ts reverses the whole sum.'),
  ];
  const all = () => Promise.all(ids.map((id) => marks(id)));
  await index();
  expect(await all()).toEqual([[], [], [], []]);

  write('src/billing.ts', EDITED);
  const aboutTheNewCode = await remember('Since today chargeInvoice only reserves the money.');
  await index();
  const file = ['changed src/billing.ts'];
  expect(await all()).toEqual([file, file, ['changed src/billing.ts chargeInvoice'], []]);
  expect(await marks(aboutTheNewCode)).toEqual([]);

  write('src/billing.ts', `${BILLING}\n\n`.replaceAll('\n', ' \r\n'));
  await index();
  expect(await all()).toEqual([[], [], [], []]);

  rmSync(join(cwd, 'src/billing.ts'));
  write('src/payments.ts', BILLING);
  await index();
  const gone = ['gone src/billing.ts'];
  expect(await all()).toEqual([gone, gone, [], ['gone src/billing.ts refundPayment']]);
});

story(
  'another branch or repository, a source document and a file that is left out mark nothing',
  async () => {
    const { git, write, index, remember, marks } = await shop();
    await index();
    const [general, onBranch, elsewhere, imported] = [
      await remember('chargeInvoice takes the money at once.'),
      await remember('src/billing.ts has no tax yet.', { scope: { branch: 'next' } }),
      await remember('src/billing.ts is generated.', { source: { repo: 'acme/other' } }),
      await remember('Pay on time.', { source: { path: 'docs/rules.md' } }),
    ];
    git('switch', '-c', 'next');
    await index();
    write('src/billing.ts', EDITED);
    await index();
    expect([await marks(general), await marks(onBranch)]).toEqual([[], ['changed src/billing.ts']]);

    git('switch', 'main');
    write('docs/rules.md', 'Pay early.');
    await index();
    expect([await marks(elsewhere), await marks(imported)]).toEqual([[], []]);
    write('.gitignore', 'billing.ts');
    await index();
    expect(await marks(general)).toEqual([]);
  },
);

story('a private index marks a shared memory for its person alone', async () => {
  const { ben, write, index, remember, marks } = await shop();
  await index({ private: true });
  const id = await remember('chargeInvoice takes the money at once.');
  write('src/billing.ts', EDITED);
  await index({ private: true });
  expect([await marks(id), await marks(id, ben)]).toEqual([['changed src/billing.ts chargeInvoice'], []]);
});

story('a mark outlasts publishing, and a newer private index', async () => {
  const { ana, write, index, remember, marks } = await shop();
  await index();
  const note = await remember('chargeInvoice takes the money at once.', { private: true });
  write('src/billing.ts', EDITED);
  await index();
  const { id } = await ana.call('publish', { id: note, wait_ms: 0 });
  expect(await marks(id)).toEqual(['changed src/billing.ts chargeInvoice']);
  await index({ private: true });
  expect(await marks(id)).toEqual(['changed src/billing.ts chargeInvoice']);
});

story('an index goes on once its repository has a remote', async () => {
  const { git, write, index, remember, marks } = await shop();
  const first = await index();
  const id = await remember('chargeInvoice takes the money at once.');
  git('remote', 'add', 'origin', 'git@forge.example:acme/outlet.git');
  write('src/billing.ts', EDITED);
  expect((await index()).index.id).toBe(first.index.id);
  expect(await marks(id)).toEqual(['changed src/billing.ts chargeInvoice']);
  git('switch', '-c', 'next');
  expect((await index()).repo).toBe(first.repo);
});

story('a fresh clone dates a change by its commit', async () => {
  const { root, git, commit, write, pool, ana, index, remember, marks } = await shop();
  await index({ repo: 'shop' });
  const before = await remember('chargeInvoice takes the money at once.');
  // Git counts in whole seconds.
  await setTimeout(1000);
  write('src/billing.ts', EDITED);
  commit();
  await setTimeout(1000);
  const after = await remember('Since today chargeInvoice only reserves the money.');
  git('clone', '.', join(root, 'ci'));
  await indexAs(ana, pool, join(root, 'ci'), { repo: 'shop' });
  expect([await marks(before), await marks(after)]).toEqual([['changed src/billing.ts chargeInvoice'], []]);
});
