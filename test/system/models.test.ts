import { once } from 'node:events';
import {
  createReadStream,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { EMBEDDER, MPNET } from '@lorepool/models';
import { expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../support/certificates';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { holdPort, temporaryFolder } from '../support/processes';
import { CARDS } from '../support/statements';
import { clientOf } from '../support/team';

async function models(args, env) {
  const { code, stdout, stderr } = await lorepool(['models', ...args, '--json'], { env }).ended;
  const reply = JSON.parse(stdout);
  return {
    code,
    stderr,
    error: reply.error?.message,
    folder: reply.folder,
    states: reply.models?.map(({ state }) => state),
  };
}

/** A hub with TLS that serves the embedders from `cache`, and a proxy that leads to it. */
async function hubBehindProxy(root, cache) {
  const { ca, server } = makeCertificates(root);
  const hub = createServer(
    { cert: readFileSync(server.cert), key: readFileSync(server.key) },
    ({ url }, response) => {
      const [, repository, commit, path] = /^\/(.+)\/resolve\/(\w+)\/(.+)$/.exec(url);
      const file = [EMBEDDER, MPNET].flatMap(({ files }) => files).find((known) => known.path === path);
      pipeline(
        createReadStream(join(cache, repository, commit, file.savedAs ?? path)),
        response,
        () => undefined,
      );
    },
  ).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  const seen = { tunnels: 0 };
  const proxy = await holdPort((socket) =>
    socket.once('data', () => {
      seen.tunnels += 1;
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(hub.address().port, '127.0.0.1'), socket, () => undefined);
    }),
  );
  onTestFinished(() => hub.close().closeAllConnections() ?? proxy.release());
  const env = {
    HF_ENDPOINT: `https://127.0.0.1:${hub.address().port}`,
    NODE_EXTRA_CA_CERTS: ca,
    https_proxy: `http://127.0.0.1:${proxy.port}`,
    no_proxy: '',
  };
  return { seen, env };
}

/** The notes that save reading a large file again are left out: a start writes them only where it may. */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => !path.endsWith('.checked') && statSync(join(folder, path)).isFile())
    .map((path) => [path, statSync(join(folder, path)).mtimeMs]);

test(
  'a pulled folder serves a machine with no network, and damage to it is found and mended',
  { timeout: 900_000 },
  async () => {
    const root = temporaryFolder();
    onTestFinished(() => rmSync(root, { recursive: true }));
    const shared = await models(['pull']);
    expect(shared.states, shared.stderr).toEqual(['ready', 'ready', 'ready', 'ready']);

    const hub = await hubBehindProxy(root, shared.folder);
    const online = { ...hub.env, LOREPOOL_MODELS: join(root, 'pulled') };
    expect(await models(['verify', 'mpnet'], online)).toMatchObject({ code: 2, states: ['missing'] });
    expect(await models(['pull', 'minilm', 'mpnet'], online)).toMatchObject({
      code: 0,
      states: ['ready', 'ready'],
    });
    expect(hub.seen.tunnels).toBeGreaterThan(0);

    writeFileSync(join(root, 'pulled', EMBEDDER.repository, EMBEDDER.commit, 'config.json'), '{}');
    expect(await models(['verify', 'minilm'], online)).toMatchObject({ code: 2, states: ['damaged'] });
    expect(await models(['pull', 'minilm'], online)).toMatchObject({ code: 0, states: ['ready'] });

    const carried = join(root, 'carried');
    renameSync(join(root, 'pulled'), carried);
    // The judge takes too long to prepare twice.
    symlinkSync(join(shared.folder, 'MoritzLaurer'), join(carried, 'MoritzLaurer'));
    const [before, tunnels] = [filesIn(carried), hub.seen.tunnels];
    const daemon = await startDaemon(join(root, 'data'), [], {
      env: { ...hub.env, LOREPOOL_MODELS: carried },
    });
    onTestFinished(() => daemon.stop());
    const admin = clientOf(addressOf(daemon).adminToken, daemon);
    await admin('pool_create', { name: 'team', mode: 'FULL' });
    await admin('remember', { text: CARDS[0] });
    expect((await admin('remember', { text: CARDS[1], wait_ms: 60_000 })).conflicts).toHaveLength(1);
    expect([filesIn(carried), hub.seen.tunnels]).toEqual([before, tunnels]);
  },
);
