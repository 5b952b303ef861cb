import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { addressOf, lorepool } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { query } from '../support/servers';
import { Member } from './member';
import { natsIn, postgresIn, withProxy } from './servers';

/** Each service alone, and a spare copy of those that commit, to race one that wakes from a pause. */
export const APART = {
  gateway: 'gateway',
  pools: 'pools',
  approvals: 'approvals',
  conflicts: 'conflicts',
  spare: 'pools,approvals',
};
export const TOGETHER = { gateway: 'gateway,pools,approvals,conflicts' };

/** Postgres, NATS and the daemons of `layout`, in a new folder. Call `close` whether or not `start` fails. */
export async function createDeployment(binaries, layout) {
  const folder = temporaryFolder();
  // As root, Postgres runs as nobody, who must reach its own folder.
  chmodSync(folder, 0o711);
  const data = join(folder, 'data');
  const postgres = await withProxy(postgresIn(join(folder, 'postgres'), binaries));
  const nats = await withProxy(natsIn(join(folder, 'nats'), binaries));

  const daemonFor = (name, only) =>
    new Member(name, () => {
      const started = lorepool([
        ...['serve', '--data', data, '--port', 0, '--embedder', 'minilm', '--only', only],
        ...['--database-url', urlOfPostgres(postgres.proxy.port)],
        ...['--nats-url', `nats://127.0.0.1:${nats.proxy.port}`],
      ]);
      const ready = started.waitFor(/is ready at http:\S+:(\d+)/);
      return { started, ready: ready.then(([, port]) => Number(port)) };
    });
  const daemons = Object.fromEntries(
    Object.entries(layout).map(([name, only]) => [name, daemonFor(name, only)]),
  );
  const gateway = await withProxy(daemons.gateway);
  const members = { Postgres: postgres, NATS: nats, ...daemons };

  return {
    members,
    async start() {
      await Promise.all([postgres.start(), nats.start()]);
      await Promise.all(Object.values(daemons).map((daemon) => daemon.start()));
    },
    address: () => addressOf({ url: `http://127.0.0.1:${gateway.proxy.port}`, data }),
    /** Past the proxy. It fails while Postgres is down. */
    async query(text, values) {
      if (postgres.port === undefined) throw new Error('Postgres is down.');
      return query(urlOfPostgres(postgres.port), text, values);
    },
    async close() {
      await Promise.all(Object.values(members).map((member) => member.close()));
      await Promise.all([postgres, nats, gateway].map(({ proxy }) => proxy.close()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const urlOfPostgres = (port) => `postgres://postgres@127.0.0.1:${port}/postgres`;
