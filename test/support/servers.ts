// Real Postgres and NATS: from Docker, else from the PATH, else installed into a cached folder.
import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { freePort, launch, temporaryFolder } from './processes';

const NATS_VERSION = '2.15.3';
// Not under the home folder: as root, Postgres runs as nobody, who must be able to reach it.
export const CACHE = join(tmpdir(), `lorepool-test-servers-${process.getuid?.() ?? 'user'}`);
export const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

export function outputOf(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Undefined where they cannot be had, except in CI, where that is a failure. */
export async function startServers() {
  if (outputOf('docker', 'info') !== undefined) return startContainers();
  const binaries = findBinaries('The team-mode tests need Docker, or');
  return binaries && startBinaries(binaries);
}

/** For tests that start servers of their own. `whoNeeds` begins the warning. */
export function findBinaries(whoNeeds = 'The tests with servers of their own need') {
  const [postgresBin, natsServer] = [findPostgres(), findNats()];
  if (postgresBin !== undefined && natsServer !== undefined) return { postgresBin, natsServer };
  return skipLoudly(
    `${whoNeeds} Postgres with pgvector and nats-server on the PATH, or micromamba and Go to install them.`,
  );
}

function skipLoudly(problem) {
  if (process.env.CI) throw new Error(problem);
  console.warn(`\n!!! SKIPPING: ${problem}\n`);
  return undefined;
}

export async function createDatabase(postgresUrl) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(postgresUrl, `create database ${name}`);
  return Object.assign(new URL(postgresUrl), { pathname: name }).href;
}

export async function query(url, text, values = []) {
  // A lost connection fails the query; as an unheard event it would end the process.
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

async function startContainers() {
  const { GenericContainer, Wait } = await import('testcontainers');
  const [postgres, nats] = await Promise.all([
    new GenericContainer('pgvector/pgvector:pg18')
      .withEnvironment({ POSTGRES_HOST_AUTH_METHOD: 'trust' })
      .withExposedPorts(5432)
      // The image starts the server twice, first to set it up.
      .withWaitStrategy(Wait.forLogMessage(/ready to accept connections/, 2))
      .start(),
    new GenericContainer(`nats:${NATS_VERSION}`)
      .withCommand(['--jetstream'])
      .withExposedPorts(4222)
      .withWaitStrategy(Wait.forLogMessage(/Server is ready/))
      .start(),
  ]);
  return {
    postgresUrl: `postgres://postgres@${postgres.getHost()}:${postgres.getMappedPort(5432)}/postgres`,
    natsUrl: `nats://${nats.getHost()}:${nats.getMappedPort(4222)}`,
    stop: () => Promise.all([postgres.stop(), nats.stop()]),
  };
}

export function findPostgres() {
  const [bin, share] = [outputOf('pg_config', '--bindir'), outputOf('pg_config', '--sharedir')];
  if (bin && share && existsSync(join(share, 'extension/vector.control'))) return bin;

  const prefix = join(CACHE, 'postgres');
  if (!existsSync(join(prefix, 'share/extension/vector.control'))) {
    if (outputOf('micromamba', '--version') === undefined) return undefined;
    console.log('Installing Postgres and pgvector from conda-forge...');
    rmSync(prefix, { recursive: true, force: true });
    execFileSync('micromamba', [
      'create',
      '-qy',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      'postgresql=18',
      'pgvector',
    ]);
  }
  return join(prefix, 'bin');
}

export function findNats() {
  // 2.9 runs lorepool, but rejects the sync_interval in deploy/nats.conf.
  if (/v2\.[1-9]\d/.test(outputOf('nats-server', '--version') ?? '')) return 'nats-server';

  const GOBIN = join(CACHE, `nats-${NATS_VERSION}`);
  if (!existsSync(join(GOBIN, 'nats-server'))) {
    if (outputOf('go', 'version') === undefined) return undefined;
    console.log('Building nats-server with Go...');
    execFileSync('go', ['install', `github.com/nats-io/nats-server/v2@v${NATS_VERSION}`], {
      env: { ...process.env, GOBIN },
      stdio: 'pipe',
    });
  }
  return join(GOBIN, 'nats-server');
}

/** Makes a database cluster in `folder`, and returns what starts a server on it. */
export function createCluster(postgresBin, folder, initdbArgs = []) {
  if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const options = { ...NOBODY, cwd: folder };
  execFileSync(
    join(postgresBin, 'initdb'),
    ['-D', 'pg', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync', ...initdbArgs],
    options,
  );
  const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'max_connections=200'];
  return (port) =>
    launch(
      join(postgresBin, 'postgres'),
      ['-D', 'pg', '-p', port, ...settings.flatMap((setting) => ['-c', setting])],
      options,
    );
}

async function startBinaries({ postgresBin, natsServer }) {
  const folder = temporaryFolder();
  const launchPostgres = createCluster(postgresBin, folder);
  const port = await freePort();
  const postgres = launchPostgres(port);
  const nats = launch(natsServer, [
    '-c',
    'deploy/nats.conf',
    '--port',
    '-1',
    '--store_dir',
    join(folder, 'nats'),
  ]);
  await postgres.waitFor(/ready to accept connections/);
  const [, natsAddress] = await nats.waitFor(/client connections on (\S+)[^]*Server is ready/);
  return {
    postgresUrl: `postgres://postgres@127.0.0.1:${port}/postgres`,
    natsUrl: `nats://${natsAddress}`,
    async stop() {
      await Promise.all([postgres.stop('SIGINT'), nats.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
