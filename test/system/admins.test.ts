// On daemons of their own, as these change who the admin is.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { createDatabase } from '../support/servers';
import { servers, withServers } from '../support/stores';
import { clientOf, refusal } from '../support/team';

function newFolder() {
  const data = temporaryFolder();
  onTestFinished(() => rmSync(data, { recursive: true }));
  return data;
}

async function serve(data, args = []) {
  const daemon = await startDaemon(data, ['--embedder', 'minilm', ...args]);
  onTestFinished(() => daemon.stop());
  return daemon;
}

async function recover(...args) {
  const { code, stdout, stderr } = await lorepool(['token', 'recover', ...args]).ended;
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

test('a lost admin token is replaced on the host, while the embedded daemon runs and while it does not', async () => {
  const data = newFolder();
  let daemon = await serve(data);
  const whoami = (token) => clientOf(token, daemon)('whoami');
  const lost = addressOf(daemon).adminToken;
  rmSync(join(data, 'admin.token'));

  const second = await recover('--data', data);
  expect(addressOf(daemon).adminToken).toBe(second);
  expect(statSync(join(data, 'admin.token')).mode & 0o777).toBe(0o600);
  expect(statSync(join(data, 'recovery')).mode & 0o777).toBe(0o700);
  for (const token of [lost, second]) expect(await whoami(token)).toMatchObject({ admin: true });
  expect(await lorepool(['token', 'recover', '--data', data, '--user', 'nobody']).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The admins are: admin.'),
  });

  const agent = await clientOf(second, daemon)('token_issue', { kind: 'agent' });
  await daemon.stop('SIGKILL');
  const { stdout } = await lorepool(['token', 'recover', '--data', data, '--revoke', '--json']).ended;
  const { token: third, left } = JSON.parse(stdout);
  expect(left).toEqual([agent.id]);
  daemon = await serve(data);
  for (const token of [lost, second]) expect(await refusal(whoami(token))).toMatchObject({ status: 401 });
  const { entries } = await clientOf(third, daemon)('audit_list');
  expect(entries.filter(({ action }) => action === 'admin_recovered')).toMatchObject([
    { actor: { token_label: 'host' }, details: { revoked: 2 } },
    { details: { revoked: 0 } },
  ]);
});

test('a folder without a database gets no token, and no database', async () => {
  const { code, stderr } = await lorepool(['token', 'recover', '--data', newFolder()]).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining('There is no embedded database')]);
});

withServers(
  'there can be a second admin and never none, and the URL of Postgres recovers either',
  async () => {
    const url = await createDatabase(servers.postgresUrl);
    const daemon = await serve(newFolder(), [
      '--database-url',
      url,
      '--nats-url',
      servers.natsUrl,
      '--only',
      'gateway',
    ]);
    const admin = clientOf(addressOf(daemon).adminToken, daemon);
    await admin('user_create', { name: 'ana' });
    await admin('user_promote', { name: 'ana' });
    // She has no token yet, so she could not take over.
    for (const name of ['user_demote', 'user_disable', 'user_offboard', 'user_erase'])
      expect(await refusal(admin(name, { name: 'admin' }))).toMatchObject({ code: 'last_admin' });

    const ana = clientOf(await recover('--database-url', url, '--user', 'Ana'), daemon);
    const admins = { admin, ana };
    for (let round = 0; round < 5; round++) {
      await Promise.allSettled([
        admin('user_demote', { name: 'ana' }),
        ana('user_demote', { name: 'admin' }),
      ]);
      const left = (await Promise.all([admin('whoami'), ana('whoami')])).filter((person) => person.admin);
      expect(left).toHaveLength(1);
      for (const name of Object.keys(admins)) await admins[left[0].user]('user_promote', { name });
    }

    await admin('user_offboard', { name: 'admin' });
    const replaced = clientOf(await recover('--database-url', url, '--revoke'), daemon);
    expect(await replaced('whoami')).toMatchObject({ user: 'ana', admin: true });
    for (const call of [admin, ana]) expect(await refusal(call('whoami'))).toMatchObject({ status: 401 });
  },
);
