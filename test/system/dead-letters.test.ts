import { readFileSync, rmSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { connectOverHttp } from '../support/mcp';
import { temporaryFolder } from '../support/processes';
import { query } from '../support/servers';
import { withServers } from '../support/stores';
import { team } from '../support/team';
import { doctor, onServers, serve } from '../support/watching';

withServers(
  'the metrics and doctor show a dead letter and a backlog, and doctor has the letter retried',
  async () => {
    const { databaseUrl, flags } = await onServers();
    const daemon = await serve(temporaryFolder(), [...flags, '--only', 'gateway,pools']);
    onTestFinished(() => daemon.kill().then(() => rmSync(daemon.data, { recursive: true })));
    await daemon.ready();
    const { ana, admin, pool } = await team('FULL', { ana: 'owner' }, {}, daemon.address());
    const agent = await connectOverHttp(`${daemon.url}/mcp`, ana.agent);
    const good = await agent.call('remember', { text: 'Releases ship on Tuesdays.', wait_ms: 0 });
    await query(databaseUrl, `update memory set activated_at = now() - interval '2 hours'`);

    await query(databaseUrl, 'alter table memory add constraint broken check (false) not valid');
    const stuck = ana.remember('Our mascot is an otter.', { wait_ms: 0 });
    await expect
      .poll(async () => {
        // Past its long pauses.
        await query(databaseUrl, 'update outbox set failures = 5 where dead_at is null and failures > 0');
        return daemon.metrics();
      })
      .toMatchObject({
        'lorepool_dead_letters{topic="commit"}': 1,
        'lorepool_jobs_total{topic="commit",outcome="dead"}': 1,
      });

    const samples = await daemon.metrics();
    expect(samples).toMatchObject({
      'lorepool_backlog_jobs{topic="commit"}': 0,
      'lorepool_backlog_oldest_seconds{topic="commit"}': 0,
      'lorepool_request_duration_seconds_count{transport="mcp",operation="remember"}': 1,
      'lorepool_requests_total{transport="http",operation="user_create",outcome="ok"}': 1,
      'lorepool_backlog_jobs{topic="compare_background"}': 1,
      'lorepool_ready{part="store"}': 1,
    });
    expect(samples['lorepool_backlog_oldest_seconds{topic="compare_background"}']).toBeGreaterThanOrEqual(
      7200,
    );
    const names = Object.keys(samples).join('\n');
    expect(names).not.toMatch(new RegExp(`${pool}|${ana.name}|usr_|tok_`));
    const alerted = readFileSync('deploy/prometheus/alerts.yml', 'utf8').match(/lorepool_\w+/g);
    expect(alerted.filter((name) => !new RegExp(`^${name}\\b`, 'm').test(names))).toEqual([]);

    // The admin's token is known as such wherever it comes from.
    const before = await doctor(daemon.data, [], { LOREPOOL_TOKEN: daemon.address().adminToken });
    for (const line of [
      `ok +last write: .*${good.command_id}`,
      'warning +backlog: 1 job on compare_background, the first from 2 hours ago',
      'problem +dead letters: 1 job given up',
      'dead letter: commit for cmd_.*violates check constraint "broken"',
      'ok +embedder model: all-MiniLM.* is ready',
      'problem +judge model: No copy of `conflicts` is running',
    ])
      expect(before.stdout).toMatch(new RegExp(line));
    expect(before.code).toBe(2);

    for (const { token } of [ana, ana.agent]) {
      const refused = await doctor(daemon.data, ['--retry-dead-letters'], { LOREPOOL_TOKEN: token });
      expect(refused).toMatchObject({
        code: 2,
        stdout: expect.stringMatching(/problem +token: (Only the admin|An agent token never)/),
      });
    }
    expect((await admin('daemon_status')).dead_letters.count).toBe(1);

    await query(databaseUrl, 'alter table memory drop constraint broken');
    const after = JSON.parse(
      (await doctor(daemon.data, ['--admin', '--retry-dead-letters', '--json'])).stdout,
    );
    expect(after.findings).toContainEqual({
      subject: 'retry',
      status: 'ok',
      message: '1 dead letter queued again.',
    });
    expect(after.status.dead_letters).toEqual({ count: 0, newest: [] });
    const { command_id } = await stuck;
    await expect.poll(() => ana.call('command_get', { id: command_id })).toMatchObject({ status: 'stored' });
    expect(
      await query(databaseUrl, `select details from audit where action = 'dead_letters_retried'`),
    ).toEqual([{ details: { count: 1 } }]);

    await daemon.kill();
    const down = await doctor(daemon.data, ['--admin'], { LOREPOOL_DATABASE_URL: databaseUrl });
    expect(down.stdout).toMatch(
      new RegExp(`problem +daemon: No answer[^]*was read directly[^]*last write: .*${command_id}`),
    );
  },
);
