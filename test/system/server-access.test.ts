// Postgres and NATS with TLS from a private CA, client certificates and each kind of credentials.
import { chownSync, copyFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nkeys } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeCertificates } from '../support/certificates';
import { lorepool } from '../support/daemon';
import { freePort, launch, temporaryFolder } from '../support/processes';
import { createCluster, findBinaries } from '../support/servers';

const PASSWORD = 'right horse/@#%+ battery';
const WRONG = 'hunter2';

const binaries = findBinaries();
const root = temporaryFolder();
const { ca, otherCa, server, client } = makeCertificates(root);
const stops = [];
afterAll(() => Promise.all(stops.map((stop) => stop())).then(() => rmSync(root, { recursive: true })));

function fileOf(name, text) {
  writeFileSync(join(root, name), text);
  return join(root, name);
}
const seedOf = (pair) => new TextDecoder().decode(pair.getSeed());

async function startPostgres() {
  const folder = temporaryFolder();
  const passwordFile = join(folder, 'password');
  writeFileSync(passwordFile, PASSWORD);
  const launchOn = createCluster(binaries.postgresBin, folder, ['--pwfile', passwordFile]);
  const inData = (name) => join(folder, 'pg', name);
  const { uid, gid } = statSync(inData('.'));
  for (const [name, from] of Object.entries({
    'server.crt': server.cert,
    'server.key': server.key,
    'ca.crt': ca,
  })) {
    copyFileSync(from, inData(name));
    chownSync(inData(name), uid, gid);
  }
  writeFileSync(inData('postgresql.auto.conf'), "ssl = on\nssl_ca_file = 'ca.crt'\n");
  writeFileSync(inData('pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256 clientcert=verify-ca\n');
  const port = await freePort();
  const postgres = launchOn(port);
  stops.push(() => postgres.stop('SIGINT').then(() => rmSync(folder, { recursive: true })));
  await postgres.waitFor(/ready to accept connections/);
  return `127.0.0.1:${port}`;
}

async function startNats(name, config) {
  const file = fileOf(
    `${name}.conf`,
    `listen: 127.0.0.1:-1\njetstream { store_dir: "${join(root, name)}" }\n${config}`,
  );
  const nats = launch(binaries.natsServer, ['-c', file]);
  stops.push(nats.stop);
  return (await nats.waitFor(/client connections on (\S+)[^]*Server is ready/))[1];
}

/** An operator's config and a user's credentials file, as `nsc` would make them. */
function operatorMode() {
  const [operator, system, account, user] = ['Operator', 'Account', 'Account', 'User'].map((kind) =>
    nkeys[`create${kind}`](),
  );
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  function jwt(issuer, subject, nats) {
    const claims = { iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats: { ...nats, version: 2 } };
    const body = `${encode({ typ: 'JWT', alg: 'ed25519-nkey' })}.${encode(claims)}`;
    return `${body}.${Buffer.from(issuer.sign(Buffer.from(body))).toString('base64url')}`;
  }
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, imports: -1, exports: -1, wildcards: true };
  const storage = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const block = (name, text) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  return {
    config: `operator: ${jwt(operator, operator, { type: 'operator' })}
      system_account: ${system.getPublicKey()}
      resolver: MEMORY
      resolver_preload {
        ${system.getPublicKey()}: ${jwt(operator, system, { type: 'account', limits })}
        ${account.getPublicKey()}: ${jwt(operator, account, { type: 'account', limits: { ...limits, ...storage } })}
      }`,
    creds:
      block('NATS USER JWT', jwt(account, user, { type: 'user', ...unlimited })) +
      block('USER NKEY SEED', seedOf(user)),
  };
}

describe.skipIf(binaries === undefined)('the daemon', () => {
  const [nkey, operated] = [nkeys.createUser(), operatorMode()];
  const [right, wrong] = [fileOf('right', `${PASSWORD}\n`), fileOf('wrong', WRONG)];
  let postgres, nats, operatedNats;

  beforeAll(async () => {
    const tls = `tls { cert_file: "${server.cert}", key_file: "${server.key}", ca_file: "${ca}", verify: true }`;
    const users = `authorization { users: [{ user: app, password: "${PASSWORD}" }, { nkey: ${nkey.getPublicKey()} }] }`;
    [postgres, nats, operatedNats] = await Promise.all([
      startPostgres(),
      startNats('tls', `${tls}\n${users}`),
      startNats('operated', operated.config),
    ]);
  });

  function databaseUrl(changes = {}, user = 'postgres') {
    const tls = { sslmode: 'require', sslrootcert: ca, sslcert: client.cert, sslkey: client.key, ...changes };
    return `postgres://${user}@${postgres}/postgres?${new URLSearchParams(Object.entries(tls).filter(([, value]) => value))}`;
  }

  function serve(changes) {
    const settings = {
      DATABASE_URL: databaseUrl(),
      DATABASE_PASSWORD_FILE: right,
      NATS_URL: `tls://app@${nats}`,
      NATS_PASSWORD_FILE: right,
      NATS_CA: ca,
      NATS_CERT: client.cert,
      NATS_KEY: client.key,
      ...changes,
    };
    const env = Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [`LOREPOOL_${name}`, value]),
    );
    const args = ['serve', '--data', root, '--port', 0, '--only', 'approvals', '--embedder', 'minilm'];
    const daemon = lorepool(args, { env });
    stops.push(() => daemon.stop('SIGKILL'));
    return daemon;
  }

  const NO_TLS = { NATS_CA: '', NATS_CERT: '', NATS_KEY: '' };
  const SECRETS = new RegExp([WRONG, 'horse', seedOf(nkey)].join('|'));

  test.for([
    ['passwords from files', () => ({})],
    [
      'passwords in the URLs',
      () => ({
        DATABASE_URL: databaseUrl({}, `postgres:${encodeURIComponent(PASSWORD)}`),
        NATS_URL: `nats://app:${encodeURIComponent(PASSWORD)}@${nats}`,
        DATABASE_PASSWORD_FILE: '',
        NATS_PASSWORD_FILE: '',
      }),
    ],
    ['an nkey', () => ({ NATS_CREDS: fileOf('seed', seedOf(nkey)) })],
    [
      'a creds file',
      () => ({ ...NO_TLS, NATS_URL: `nats://${operatedNats}`, NATS_CREDS: fileOf('creds', operated.creds) }),
    ],
  ])('starts with %s', async ([, changes]) => {
    const daemon = serve(changes());
    await daemon.waitFor(/is ready|Waiting for it/);
    expect(daemon.output()).toContain('is ready');
    expect(daemon.output()).not.toMatch(SECRETS);
    expect(daemon.output()).not.toContain('SECURITY WARNING');
    await daemon.stop();
  });

  test.for([
    [/Postgres .*password authentication failed/, () => ({ DATABASE_PASSWORD_FILE: wrong })],
    [
      /Postgres .*certificate.*TLS.*LOREPOOL_DATABASE_URL/,
      () => ({ DATABASE_URL: databaseUrl({ sslrootcert: otherCa }) }),
    ],
    [
      /Postgres .*requires a valid client certificate/,
      () => ({ DATABASE_URL: databaseUrl({ sslcert: '', sslkey: '' }) }),
    ],
    [
      /sslrootcert in LOREPOOL_DATABASE_URL.*cannot be read/,
      () => ({ DATABASE_URL: databaseUrl({ sslrootcert: join(root, 'none') }) }),
    ],
    [
      /LOREPOOL_DATABASE_URL is not a valid URL/,
      () => ({ DATABASE_URL: `postgres://127.0.0.1:1/${WRONG}@${postgres}` }),
    ],
    [/LOREPOOL_DATABASE_PASSWORD_FILE: the file cannot be read/, () => ({ DATABASE_PASSWORD_FILE: WRONG })],
    [/NATS .*refused the credentials.*LOREPOOL_NATS_PASSWORD_FILE/, () => ({ NATS_PASSWORD_FILE: wrong })],
    [/NATS .*could not agree on TLS.*LOREPOOL_NATS_CA/, () => ({ NATS_CA: otherCa })],
    [/NATS .*Turn on its TLS/, () => ({ NATS_URL: `nats://${operatedNats}` })],
    [/LOREPOOL_NATS_CREDS: the file holds neither/, () => ({ NATS_CREDS: wrong })],
  ])('refuses to start, and shows no secret: %s', async ([message, changes]) => {
    const daemon = serve(changes());
    await daemon.waitFor(/is ready|Waiting for it/).catch(() => undefined);
    expect(daemon.output()).toMatch(message);
    expect(daemon.output()).not.toMatch(SECRETS);
    expect((await daemon.ended).code).toBe(2);
  });

  test('names the client certificate when NATS will not talk without one', async () => {
    await serve({ NATS_CERT: '', NATS_KEY: '' }).waitFor(/NATS at .*--nats-cert/);
  });
});
