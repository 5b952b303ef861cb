// deploy/compose.yaml as plain processes: its commands, variables, secrets and files, on loopback ports of our own.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeCertificates } from './certificates';
import { cleanEnvironment, CLI } from './daemon';
import { startNginx } from './nginx';
import { freePort, launch, temporaryFolder } from './processes';
import { createCluster, query } from './servers';

const DOCKERFILE = readFileSync('deploy/Dockerfile', 'utf8')
  .split(/^FROM /m)
  .at(-1);
const execForm = (instruction) =>
  JSON.parse(new RegExp(`^${instruction} .*?(\\[.*)$`, 'm').exec(DOCKERFILE)[1]);

export async function composeUp({ compose, nginx, postgresBin, natsServer }, lorepoolEnv) {
  const root = temporaryFolder();
  chmodSync(root, 0o755);
  const [deploy, certificates] = [join(root, 'deploy'), makeCertificates(root)];
  const ports = {};
  for (const port of [443, 7340, 5432, 4222, 8222]) ports[port] = await freePort();
  const url = `https://127.0.0.1:${ports[443]}`;

  cpSync('deploy', deploy, { recursive: true, filter: (path) => !/secrets$|\.env$/.test(path) });
  execFileSync(join(deploy, 'make-secrets.sh'));
  const { cert, key } = certificates.server;
  writeFileSync(join(deploy, '.env'), `PUBLIC_URL=${url}\nTLS_CERT=${cert}\nTLS_KEY=${key}\n`);
  writeFileSync(join(deploy, 'lorepool.env'), lorepoolEnv);
  const { services, secrets } = JSON.parse(
    execFileSync(compose, ['config', '--format', 'json'], { cwd: deploy }),
  );

  /** A folder for the service's file system, with what it mounts and nothing else. */
  function container(name) {
    const { volumes = [], secrets: mounted = [], environment = {} } = services[name];
    const inside = (path) => join(root, name, path);
    const local = (text) =>
      text
        .replace(/\/(?:etc|run|var\/lib)\/[\w./-]+/g, inside)
        .replace(/\b(?:lorepool|postgres|nats|0\.0\.0\.0):(?=\d)/g, '127.0.0.1:')
        .replace(/\b(?:7340|5432|4222|8222)\b/g, (port) => ports[port]);
    const place = (target, text) => {
      mkdirSync(dirname(inside(target)), { recursive: true });
      writeFileSync(inside(target), text);
    };
    for (const { type, source, target } of volumes)
      if (type === 'bind') place(target, local(readFileSync(source, 'utf8')));
    for (const { source, target } of mounted) place(target, readFileSync(secrets[source].file));
    const localAll = (entries) =>
      Object.fromEntries(entries.map(([variable, value]) => [variable, local(value)]));
    return { inside, local, localAll, env: localAll(Object.entries(environment)) };
  }
  const stops = [() => rmSync(root, { recursive: true })];
  const down = async () => {
    for (const stop of stops.splice(0).reverse()) await stop();
  };

  try {
    // As the image does: its user is the superuser, and has a database of that name.
    const db = container('postgres');
    const { POSTGRES_USER: user, POSTGRES_PASSWORD_FILE: passwordFile } = db.env;
    const initdb = ['-U', user, '-A', 'scram-sha-256', '--pwfile', passwordFile];
    const postgres = createCluster(postgresBin, db.inside('.'), initdb)(ports[5432]);
    stops.push(() => postgres.stop('SIGINT'));
    await postgres.waitFor(/ready to accept connections/);
    const server = `postgres://${user}:${readFileSync(passwordFile, 'utf8')}@127.0.0.1:${ports[5432]}`;
    await query(`${server}/postgres`, `create database ${user}`);

    const bus = container('nats');
    const nats = launch(natsServer, services.nats.command.slice(1).map(bus.local));
    stops.push(nats.stop);
    await nats.waitFor(/Server is ready/);

    const app = container('lorepool');
    const imageEnv = app.localAll(
      [...DOCKERFILE.matchAll(/^ENV (LOREPOOL_(?!MODELS)\w+)=(.*)$/gm)].map((found) => found.slice(1)),
    );
    const env = cleanEnvironment({ ...imageEnv, ...app.env, LOREPOOL_HOST: '127.0.0.1' });
    const daemon = launch(process.execPath, [CLI, ...execForm('CMD')], { env });
    stops.push(daemon.stop);
    await daemon.waitFor(/is ready/);

    const front = container('proxy');
    const site = (address, accessLog) =>
      readFileSync(front.inside('/etc/nginx/templates/default.conf.template'), 'utf8')
        .replace(/\$\{(\w+)\}/g, (_, variable) => front.env[variable])
        .replace('listen 443', `listen ${address}`)
        .replace('/var/log/nginx/access.log', accessLog);
    const proxy = await startNginx(nginx, site, ports[443]);
    stops.push(proxy.stop);

    const PATH = `${process.env.PATH}:${postgresBin}`;
    const exitCodeOf = async ([command, ...args]) =>
      (await launch(command, args, { env: { ...env, PATH } }).ended).code;
    return {
      url,
      ca: readFileSync(certificates.ca, 'utf8'),
      services,
      ports,
      daemon,
      proxy,
      down,
      databaseUrl: `${server}/${user}`,
      secret: (name) => readFileSync(secrets[name].file, 'utf8'),
      exec: (...args) => launch(process.execPath, [CLI, ...args], { env }).ended,
      health: async () => ({
        lorepool: await exitCodeOf(execForm('HEALTHCHECK')),
        postgres: await exitCodeOf(services.postgres.healthcheck.test.slice(1).map(db.local)),
        nats: await exitCodeOf(services.nats.healthcheck.test.slice(1).map(bus.local)),
      }),
    };
  } catch (error) {
    await down();
    throw error;
  }
}
