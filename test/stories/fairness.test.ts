import { createClient } from '@lorepool/client';
import { expect } from 'vitest';
import { daemon, story, team } from '../support/team';

const FLOOD = 40;

story("a call that is sent behind another person's flood is answered ahead of most of it", async () => {
  const { ana, ben, pool } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const [flood, ask] = [ana, ben].map(({ token }) => createClient(daemon.url, token, { patienceMs: 0 }));
  await Promise.all([flood('whoami', {}), ask('whoami', {})]);

  let answered = 0;
  const calls = Array.from({ length: FLOOD }, () => flood('pool_overview', { pool }).then(() => answered++));
  await ask('pool_overview', { pool });
  // In one line for the database, it would be among the last.
  expect(answered).toBeLessThan(FLOOD * 0.75);
  await Promise.all(calls);
});
