import { rmSync } from 'node:fs';
import { addressOf, startDaemon } from './daemon';
import { temporaryFolder } from './processes';
import { startServers } from './servers';

/** Each service in a process of its own, and a second copy of those that commit, for the races. */
export default async function setUp({ provide }) {
  const servers = await startServers();
  if (servers === undefined) return undefined;

  const data = temporaryFolder();
  const shared = ['--database-url', servers.postgresUrl, '--nats-url', servers.natsUrl];
  const copies = await Promise.all(
    ['gateway', 'pools', 'approvals', 'conflicts', 'pools,approvals'].map((only) =>
      startDaemon(data, [...shared, '--only', only]),
    ),
  );
  provide('daemon', addressOf(copies[0]));
  return async () => {
    await Promise.all(copies.map((copy) => copy.stop()));
    await servers.stop();
    rmSync(data, { recursive: true });
  };
}
