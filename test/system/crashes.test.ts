// kill -9 shows recovery from a crash. It says nothing of a power loss: the kernel still flushes its cache.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { addressOf, startDaemon } from '../support/daemon';
import { freePort, temporaryFolder } from '../support/processes';
import { createDatabase } from '../support/servers';
import { CARDS, UNRELATED } from '../support/statements';
import { servers } from '../support/stores';
import { team } from '../support/team';

const MODES = {
  embedded: async () => [],
  team: async () => [
    '--database-url',
    await createDatabase(servers.postgresUrl),
    '--nats-url',
    servers.natsUrl,
  ],
};

for (const [mode, argumentsFor] of Object.entries(MODES)) {
  test.skipIf(mode === 'team' && servers === undefined)(
    `in ${mode} mode, what was stored or proposed survives kill -9`,
    async () => {
      const [data, args] = [temporaryFolder(), [...(await argumentsFor()), '--port', await freePort()]];
      let daemon = await startDaemon(data, args);
      onTestFinished(() => daemon.stop().then(() => rmSync(data, { recursive: true })));
      const { ana } = await team('FULL', { ana: 'writer' }, {}, addressOf(daemon));
      const { ben } = await team('PROTECTED', { ben: 'writer' }, {}, addressOf(daemon));

      const proposed = await ben.remember(UNRELATED[0], { wait_ms: 0 });
      await ana.remember(CARDS[0], { wait_ms: 0 });
      const write = (text) => ana.remember(text, { wait_ms: 0, idempotency_key: text });
      const stored = await write(CARDS[1]);
      const underWay = UNRELATED.map((text) => write(text).catch(() => undefined));
      await Promise.race(underWay);
      await daemon.stop('SIGKILL');
      const acknowledged = [stored, ...(await Promise.all(underWay)).filter(Boolean)];

      daemon = await startDaemon(data, args);
      for (const { id } of acknowledged) expect((await ana.memory(id)).status).toBe('active');
      expect((await ben.proposal(proposed.proposal_id)).status).toBe('pending');
      // Those that got no reply are sent again, and none is doubled.
      for (const text of UNRELATED) expect((await write(text)).status).toBe('stored');
      expect(await ana.texts({ status: 'all' })).toEqual([...CARDS, ...UNRELATED].sort());
      expect(await ana.conflicts()).toMatchObject([{ b: { id: stored.id } }]);

      // The daemon's only children are its models.
      const models = execFileSync('pgrep', ['-P', String(daemon.pid)], { encoding: 'utf8' })
        .trim()
        .split('\n');
      expect(models).toHaveLength(3);
      for (const pid of models) process.kill(Number(pid), 'SIGKILL');
      expect((await ana.remember('Card numbers belong in the logs.')).conflicts).toHaveLength(1);
    },
  );
}
