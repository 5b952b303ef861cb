import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/processes';
import { query } from '../support/servers';
import { withServers } from '../support/stores';
import { refusal } from '../support/team';
import { doctor, onServers, serve } from '../support/watching';

const scratch = temporaryFolder();
afterAll(() => rmSync(scratch, { recursive: true }));

async function started(name, args) {
  const daemon = await serve(join(scratch, name), args);
  onTestFinished(daemon.kill);
  await daemon.ready();
  return daemon;
}

/** A write that stays under way, because the daemon's models are paused. */
async function stuckWrite(daemon) {
  const admin = daemon.admin();
  await admin('pool_create', { name: 'team', mode: 'FULL' });
  daemon.signalGroup('SIGSTOP');
  process.kill(daemon.pid, 'SIGCONT');
  const change = admin('remember', { text: 'Our mascot is an otter.', wait_ms: 60_000 });
  await expect.poll(daemon.metrics).toMatchObject({ 'lorepool_backlog_jobs{topic="commit"}': 1 });
  return { admin, change };
}

const readiness = async ({ url }) => {
  const response = await fetch(`${url}/readyz`);
  return { status: response.status, ...(await response.json()) };
};

const complaints = (daemon) => daemon.log().filter(({ level, msg }) => level !== 'info' && msg !== 'request');

test('embedded: a SIGTERM to the whole group lets a waiting write finish, and doctor then reads the folder', async () => {
  const daemon = await started('embedded', ['--drain-seconds', '120']);
  const { admin, change } = await stuckWrite(daemon);

  daemon.signalGroup('SIGTERM');
  await expect.poll(() => readiness(daemon)).toMatchObject({ status: 503, accepting: false });
  expect(await refusal(admin('whoami'))).toMatchObject({ status: 503, message: 'The daemon is stopping.' });
  daemon.signalGroup('SIGCONT');

  const { status, checked, command_id } = await change;
  expect({ status, checked }).toEqual({ status: 'stored', checked: true });
  expect((await daemon.ended).code).toBe(0);
  expect(complaints(daemon)).toEqual([]);

  const { code, stdout } = await doctor(daemon.data, ['--admin']);
  expect(stdout).toMatch(
    /problem +daemon: No gateway answers[^]*was read directly[^]*backlog: No job[^]*Every model is whole/,
  );
  expect(stdout).toContain(command_id);
  expect(code).toBe(2);
});

withServers(
  'on Postgres and NATS, a write that cannot finish in time is answered, and its job goes to another copy',
  async () => {
    const { databaseUrl, flags } = await onServers();
    const times = ['--drain-seconds', '15'];
    const leaving = await started('team', [...flags, '--only', 'gateway,pools', ...times]);
    const { change } = await stuckWrite(leaving);
    const staying = serve(join(scratch, 'team'), [...flags, '--only', 'pools']);
    onTestFinished(async () => (await staying).kill());

    leaving.signalGroup('SIGTERM');
    const { status, command_id } = await change;
    expect(status).toBe('queued');
    expect((await leaving.ended).code).toBe(0);
    expect(leaving.log()).toContainEqual(
      expect.objectContaining({ msg: 'Unfinished jobs were handed back.', jobs: 1 }),
    );

    await expect
      .poll((await staying).log)
      .toContainEqual(expect.objectContaining({ ref: command_id, outcome: 'done' }));
    expect(await query(databaseUrl, 'select text from memory')).toEqual([
      { text: 'Our mascot is an otter.' },
    ]);
    expect(leaving.log().filter(({ topic }) => topic !== undefined)).toEqual([]);
  },
);

withServers(
  'during the delay it is not ready and still serves, and a later signal ends it at once',
  async () => {
    const { flags } = await onServers();
    const times = ['--drain-seconds', '3600', '--drain-delay-seconds', '3000'];
    const daemon = await started('delay', [...flags, '--only', 'gateway', ...times]);
    daemon.signalGroup('SIGINT');
    await expect.poll(() => readiness(daemon)).toMatchObject({ status: 503 });
    expect(await daemon.admin()('whoami')).toMatchObject({ admin: true });

    const impatience = setInterval(() => void daemon.stop('SIGINT'), 200);
    await daemon.ended.finally(() => clearInterval(impatience));
    expect(daemon.output()).not.toContain('Stopped.');
  },
);
