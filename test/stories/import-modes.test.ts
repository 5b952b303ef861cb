import { gather, send } from '@lorepool/importing';
import { expect } from 'vitest';
import { folderWith, importAs, list } from '../support/documents';
import { refusal, story, team } from '../support/team';

const [TABS, UTC] = ['Indent with tabs.', 'Store times in UTC.'];

story.for([
  ['PROTECTED', 'proposed'],
  ['ISOLATED', 'stored'],
])('a batch that was opened before the pool became %s changes nothing shared', async ([mode, status]) => {
  const { pool, ana, ben, setMode } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const notes = folderWith({ 'a.md': list('A', TABS) });
  await importAs(ben, pool, notes.root);
  const before = await ben.call('memory_list', { pool });
  notes.write({ 'a.md': null, 'b.md': list('A', TABS, UTC) });
  const call = async (name, input) => {
    if (name === 'import_run') await setMode(mode);
    return ana.call(name, input);
  };
  const [upload] = (await gather([notes.root], { known: async () => [] })).uploads;
  expect((await send(upload, { call, pool })).batch.status).toBe(status);
  expect((await ben.call('memory_list', { pool })).memories).toEqual(before.memories);
  expect((await ben.call('import_list', { pool })).batches).toHaveLength(1);
});

story("the batch of a member who is removed meanwhile stores nothing, and holds up nobody's", async () => {
  const { pool, admin, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const options = Array.from({ length: 600 }, (_, number) => `Vendor ${number}`);
  const notes = folderWith({ 'a.md': list('Rejected options', ...options) });
  const call = async (name, input) => {
    const reply = await ana.call(name, input);
    if (name === 'import_run') await admin('member_remove', { pool, user: ana.name });
    return reply;
  };
  const [upload] = (await gather([notes.root], { known: async () => [] })).uploads;
  expect((await refusal(send(upload, { call, pool }))).status).toBe(404);
  notes.write({ 'a.md': list('A', TABS) });
  await importAs(ben, pool, notes.root);
  expect(await ben.texts({ status: 'all' })).toEqual([TABS]);
});
