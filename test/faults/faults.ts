// The kinds of fault. `strike` does its harm before its first await, and resolves once that is undone.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@lorepool/contract';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { signal } from './member';

/** Longer than NATS waits for an acknowledgement, and than Postgres for an idle transaction. */
const FREEZE_MS = 17_000;

const kill = (name, weight) => ({
  name: `kill ${name}`,
  weight,
  hits: [name],
  async strike({ members }, random) {
    await members[name].kill();
    await sleep(random.between(0, 300));
    await members[name].start();
  },
});

const pause = (name, weight) => ({
  name: `pause ${name}`,
  weight,
  hits: [name],
  strike: ({ members }, random) => pauseFor(members[name], random.between(200, 2000)),
});

const freeze = (name) => ({
  name: `freeze ${name}`,
  weight: 1,
  slow: true,
  hits: [name],
  strike: ({ members }) => pauseFor(members[name], FREEZE_MS),
});

const cut = (name) => ({
  name: `cut the connections to ${name}`,
  weight: 14,
  hits: [name],
  strike: async ({ members }) => members[name].proxy.cut(),
});

const silence = (name) => ({
  name: `silence the connections to ${name}`,
  weight: 2,
  slow: true,
  hits: [name],
  strike: async ({ members }) => members[name].proxy.silence(),
});

const wipeStream = (how, weight) => ({
  name: `${how} the stream`,
  weight,
  hits: ['NATS'],
  async prepare({ members, until }) {
    const connection = await connect({ servers: `127.0.0.1:${members.NATS.port}` });
    const { streams } = await jetstreamManager(connection);
    let stream;
    await until('the stream', async () => ([stream] = await streams.names().next()).length > 0);
    return { connection, streams, stream };
  },
  strike: (_stage, _random, { connection, streams, stream }) =>
    streams[how](stream).finally(() => connection.close()),
});

/** It is for the daemon to start the model again, and to notice one that hangs. */
const hitModel = (name, service, model, signalName, more) => ({
  name,
  hits: [service],
  ...more,
  async prepare({ members, until }) {
    let ids;
    await until(`a model of ${service}`, async () => {
      const ready = await fetch(`http://127.0.0.1:${members[service].port}/readyz`).catch(() => undefined);
      return ready?.ok && (ids = members[service].children(`model-worker.js ${model}`)).length > 0;
    });
    return ids;
  },
  strike: async (_stage, _random, ids) => signal(ids, signalName),
});

/** `weight` is its share of a long run. A `slow` one waits out a time limit, and is left out of the short run. */
export const FAULTS = [
  ...[kill('gateway', 10), kill('pools', 12), kill('approvals', 12), kill('conflicts', 4)],
  ...[kill('NATS', 8), kill('Postgres', 8)],
  ...['gateway', 'pools', 'approvals', 'conflicts', 'NATS', 'Postgres'].map((name) => pause(name, 9)),
  ...['pools', 'approvals', 'conflicts'].map(freeze),
  ...['gateway', 'NATS', 'Postgres'].map(cut),
  ...['NATS', 'Postgres'].map(silence),
  wipeStream('delete', 8),
  wipeStream('purge', 6),
  {
    name: 'kill NATS and wipe its store',
    weight: 5,
    hits: ['NATS'],
    async strike({ members: { NATS } }) {
      await NATS.kill();
      rmSync(NATS.store, { recursive: true });
      await NATS.start();
    },
  },
  hitModel('kill the embedder of pools', 'pools', 'minilm', 'SIGKILL', { weight: 6 }),
  hitModel('kill the embedder of approvals', 'approvals', 'minilm', 'SIGKILL', { weight: 6 }),
  hitModel('kill the judge', 'conflicts', 'judge', 'SIGKILL', { weight: 4 }),
  hitModel('hang the judge', 'conflicts', 'judge', 'SIGSTOP', { weight: 1, slow: true }),
  {
    name: 'kill all that commit, until writes are queued',
    weight: 1,
    slow: true,
    hits: ['pools', 'approvals', 'spare'],
    async strike({ members }) {
      await Promise.all(this.hits.map((name) => members[name].kill()));
      await sleep(LIMITS.answerMs + 3000);
      await Promise.all(this.hits.map((name) => members[name].start()));
    },
  },
];

async function pauseFor(member, ms) {
  member.pause();
  await sleep(ms);
  member.resume();
}

/** Every kind once, as far as `count` allows, and the rest by weight. */
export function scheduleOf(kinds, count, random) {
  const once = random.shuffle(kinds).slice(0, count);
  const byWeight = kinds.flatMap((kind) => Array(kind.weight).fill(kind));
  return random.shuffle([
    ...once,
    ...Array.from({ length: count - once.length }, () => random.pick(byWeight)),
  ]);
}
