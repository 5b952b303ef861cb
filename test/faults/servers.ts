// A Postgres and a NATS that a test may kill, each behind a port that stays the same.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, launch } from '../support/processes';
import { createCluster } from '../support/servers';
import { Member } from './member';
import { startProxy } from './proxy';

export function postgresIn(folder, { postgresBin }, initdbArgs) {
  mkdirSync(folder, { recursive: true });
  const launchPostgres = createCluster(postgresBin, folder, initdbArgs);
  return new Member('Postgres', async () => {
    const port = await freePort();
    const started = launchPostgres(port);
    return { started, ready: started.waitFor(/ready to accept connections/).then(() => port) };
  });
}

export function natsIn(folder, { natsServer }) {
  mkdirSync(folder, { recursive: true });
  const [settings, store] = [join(folder, 'nats.conf'), join(folder, 'store')];
  writeFileSync(settings, 'host: 127.0.0.1\njetstream { sync_interval: always }\n');
  const member = new Member('NATS', () => {
    const started = launch(natsServer, ['-c', settings, '--port', '-1', '--store_dir', store]);
    const listening = started.waitFor(/client connections on \S+:(\d+)[^]*Server is ready/);
    return { started, ready: listening.then(([, port]) => Number(port)) };
  });
  return Object.assign(member, { store });
}

export async function withProxy(member) {
  return Object.assign(member, { proxy: await startProxy(() => member.port) });
}
