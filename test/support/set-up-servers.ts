import { startServers } from './servers';

export default async function setUp({ provide }) {
  const servers = await startServers();
  provide('servers', servers && { postgresUrl: servers.postgresUrl, natsUrl: servers.natsUrl });
  return () => servers?.stop();
}
