// The daemon runs without its conflicts service for a while, and then not at all.
import { rmSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { environmentOf, establish, propose } from '../support/approving';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { freePort, temporaryFolder } from '../support/processes';
import { READY, sitDown, statusesOf } from '../support/reviewer';
import { createDatabase } from '../support/servers';
import { CARDS, UNRELATED } from '../support/statements';
import { servers, withServers } from '../support/stores';
import { team } from '../support/team';
import { KEYS } from '../support/terminal';

withServers('an unchecked proposal never passes for clean, and an outage loses nothing', async () => {
  const data = temporaryFolder();
  const shared = ['--database-url', await createDatabase(servers.postgresUrl), '--nats-url', servers.natsUrl];
  shared.push('--port', await freePort());
  let daemon = await startDaemon(data, shared);
  onTestFinished(() => daemon.stop().then(() => rmSync(data, { recursive: true })));
  const restart = async (...flags) => {
    await daemon.stop();
    daemon = await startDaemon(data, [...shared, ...flags]);
  };
  const { ana, ben } = await team('PROTECTED', { ana: 'writer', ben: 'approver' }, {}, addressOf(daemon));
  await establish(ana, ben, CARDS[0]);
  await restart('--only', 'gateway,pools,approvals');
  const ids = [
    await propose(ana, UNRELATED[0], { wait_ms: 0 }),
    await propose(ana, CARDS[1], { wait_ms: 0 }),
  ];
  expect(
    (await lorepool(['proposals', 'approve', '--clean'], { env: environmentOf(ben, daemon) }).ended).stdout,
  ).toContain('2 proposals are not checked yet');

  const review = sitDown(ben, daemon);
  expect(await review.at('NOT CHECKED YET', 'a')).not.toContain('no conflicts');
  await review.waitFor('all the same?');
  review.press('n');
  await review.at('1 of 2', 'a');
  await review.waitFor('all the same?');
  expect(await statusesOf(ben, ids)).toEqual(['pending', 'pending']);
  review.press('y');
  await review.waitFor('2 of 2', 'NOT CHECKED YET');

  await daemon.stop();
  await review.at('No answer from', 'r');
  await review.answer('Reason', 'Against the rule');
  await review.waitFor('No answer from', READY);
  await restart();
  await review.at('Checked: 1 conflict, critical', 'r');
  await review.answer('Reason', KEYS.up);
  expect((await review.ended).screen).toContain('1 approved, 1 rejected');
  expect((await ana.proposal(ids[1])).votes).toMatchObject([{ reason: 'Against the rule' }]);
});
