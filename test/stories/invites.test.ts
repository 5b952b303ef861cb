import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { callRoute } from '@lorepool/client';
import { expect } from 'vitest';
import { lorepool } from '../support/daemon';
import { clientOf, daemon, expiringSoon, refusal, story, team, uniqueName } from '../support/team';

async function redeem({ code }, token = `lore_${randomBytes(32).toString('base64url')}`) {
  await callRoute({ url: daemon.url }, '/join', { code, token, label: 'laptop' });
  return token;
}
const signIn = (token, { sign_in_code: code }) =>
  callRoute({ url: daemon.url, token }, '/join/sign-in', { code });
const invite = ({ call }, more) => call('invite_create', { user: uniqueName('new'), ...more });

story('an invite gives one agent token, even to racing machines, and a retry is safe', async () => {
  const { pool, ana } = await team('PROTECTED', { ana: 'owner' });
  const made = await invite(ana, { pools: [{ pool, role: 'approver' }] });
  const tries = await Promise.allSettled([1, 2, 3, 4].map(() => redeem(made)));
  const tokens = tries.flatMap(({ value }) => value ?? []);
  expect(tokens).toHaveLength(1);
  await redeem(made, tokens[0]);
  expect(await clientOf(tokens[0])('whoami')).toMatchObject({
    user: made.user,
    token: { kind: 'agent', label: 'laptop', default_pool: pool },
    pools: [{ name: pool, role: 'approver' }],
  });
  const listed = await ana.call('invite_list');
  expect(listed.invites).toMatchObject([{ id: made.id, status: 'used' }]);
  expect(JSON.stringify([listed, await ana.call('audit_list', { pool })])).not.toMatch(/join_|signin_/);
});

story('the sign-in code works once, and only with the token that its line gave', async () => {
  const { ana } = await team('FULL', { ana: 'owner' });
  const made = await invite(ana);
  expect(await refusal(redeem({ code: made.sign_in_code }))).toMatchObject({ status: 401 });
  const agent = await redeem(made);
  expect(await refusal(signIn(ana.token, made))).toMatchObject({ status: 403 });
  expect(await refusal(signIn(agent, { sign_in_code: made.code }))).toMatchObject({ status: 401 });

  const { token } = await signIn(agent, made);
  expect(await clientOf(token)('whoami')).toMatchObject({ user: made.user, token: { kind: 'personal' } });
  expect(await refusal(signIn(agent, made))).toMatchObject({ code: 'invite_closed' });
});

story(
  "an invite ends with its time, its revocation or its maker's right, and never becomes an existing person",
  async () => {
    const { admin, pool, ana, ben } = await team('FULL', { ana: 'owner', ben: 'owner' });
    const expiring = await expiringSoon((expires_at) => invite(ana, { expires_at }));
    const [revoked, taken, orphaned] = [await invite(ana), await invite(ana), await invite(ben)];
    await ana.call('invite_revoke', { id: revoked.id });
    await admin('user_create', { name: taken.user.toUpperCase() });
    await admin('member_add', { pool, user: ben.name, role: 'approver' });
    await sleep(Date.parse(expiring.expires_at) - Date.now() + 10);

    const messages = [];
    for (const made of [expiring, revoked, taken, orphaned])
      messages.push((await refusal(redeem(made))).message);
    expect(messages).toEqual(
      [/expired/, /revoked/, /existing person/, /may no longer invite/].map((cause) =>
        expect.stringMatching(cause),
      ),
    );
    expect(await refusal(invite(ana, { user: 'ADMIN' }))).toMatchObject({ code: 'already_exists' });
    expect((await ana.call('member_list')).members).toHaveLength(2);
  },
);

story('a second machine is the same person, and no wider than the token that added it', async () => {
  const { admin, pool, ana } = await team('FULL', { ana: 'writer' });
  await admin('pool_create', { name: uniqueName('second'), mode: 'FULL', owner: ana.name });
  const narrow = await ana.signIn({ kind: 'personal', pools: [pool] });
  const made = await narrow.call('machine_add');
  const agent = await redeem(made);
  for (const token of [agent, (await signIn(agent, made)).token])
    expect(await clientOf(token)('whoami')).toMatchObject({ user: ana.name, token: { pools: [pool] } });
});

story('`invite` warns of a loopback address, and names a bad role', async () => {
  const { pool, ana } = await team('FULL', { ana: 'owner' });
  const run = (...args) =>
    lorepool(['invite', ...args], { env: { LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: ana.token } }).ended;
  const { stdout, stderr } = await run(uniqueName('new'), '--pool', `${pool}:Approver`);
  expect(stdout).toMatch(
    new RegExp(
      `approver in ${pool}[^]*^node -e '[^]*PowerShell[^]*^node -e "[^]*^lorepool login signin_`,
      'm',
    ),
  );
  expect(stderr).toMatch(/loopback.*--public-url/);
  expect(await run('x', '--pool', `${pool}:boss`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('names no role'),
  });
  expect((await run('list')).stdout.split('\n')).toHaveLength(3);
});
