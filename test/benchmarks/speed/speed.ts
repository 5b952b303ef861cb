// npm run bench [-- PART...]    The parts are peer, growth and copies. docs/speed.md has the method.
import { startEmbedder } from '@lorepool/models';
import { gistOf } from '@lorepool/search';
import { MODEL_OPTIONS } from '../../../tools/eval/model-options';
import { gigabytes, residentBytes } from '../memory';
import { checksPerSecond } from './copies';
import { busyQueries, idleQueries, memories, writes } from './corpus';
import { TURN } from './fill';
import { PEER, startPeer } from './peer';
import { filledFolder, serveEmbedded } from './served';
import { medianOf, mediansInTurns } from './timing';

const [SMALL, LARGE] = [2000, 20_000];
const EMBEDDERS = ['minilm', 'mpnet'];
const AGAINST_PEER = { minilm: 0.5, mpnet: 1.5 };
const WARM_UP = memories(SMALL).slice(0, 200);

function report(measure, ours, other, target, unit = 'ms') {
  const ratio = ours / other;
  const isMet = unit === 'ms' ? ratio <= target : ratio >= target;
  const figures = `${ours.toFixed(1)} against ${other.toFixed(1)} ${unit}`;
  console.log(
    `${measure}: ${figures}, ${ratio.toFixed(2)} times (target ${target}: ${isMet ? 'met' : 'MISSED'})`,
  );
}

/** Stops all that `work` started, the last first. */
async function withServers(work) {
  const started = [];
  try {
    await work(async (starting) => {
      const server = await starting;
      started.unshift(server);
      if (server.recall) await medianOf(WARM_UP, server.recall);
      return server;
    });
  } finally {
    for (const server of started) await server.stop();
  }
}

async function besidePeer(start) {
  const peer = await start(startPeer(memories(SMALL)));
  // Before any daemon is there to take a core from it.
  const peerWrite = await medianOf(writes, peer.remember);
  const unchecked = await medianOf(writes, (text) => peer.rememberUnchecked(`${text} Again.`));
  console.log(`${PEER} stores in ${unchecked.toFixed(1)} ms when told not to look for a similar memory`);
  // It is asked in the first round only, as it keeps the vectors of queries that it has seen.
  let peerRecall;
  for (const name of EMBEDDERS) {
    await withServers(async (startHere) => {
      const ours = await startHere(serveEmbedded(name, SMALL));
      const model = await startHere(startEmbedder(MODEL_OPTIONS, name));
      const embed = (query) => model.embed(gistOf(query), TURN);
      await medianOf(WARM_UP, embed);

      const idle = await mediansInTurns(idleQueries, {
        ours: ours.recall,
        ...(peerRecall === undefined && { peer: peer.recall }),
        nothing: ours.whoami,
        embed,
      });
      peerRecall ??= idle.peer;
      console.log(
        `${name} takes ${idle.embed.toFixed(1)} ms for a query, and a tool that does nothing ${idle.nothing.toFixed(1)} ms`,
      );
      report(`recall, ${name}, against ${PEER}`, idle.ours, peerRecall, AGAINST_PEER[name]);
      report(
        `recall less its model, ${name}, against the peer's whole recall`,
        idle.ours - idle.embed,
        peerRecall,
        0.25,
      );
      // Back to back, so the judge works on the earlier ones meanwhile. The peer's code is warm from its 2,000.
      await medianOf(memories(LARGE).slice(-100), (text) => ours.remember(text));
      const write = await medianOf(writes, (text) => ours.remember(text));
      report(`remember with wait_ms 0, ${name}`, write, peerWrite, AGAINST_PEER[name]);
      report(`recall with a backlog, ${name}, against idle`, await underBacklog(ours, SMALL), idle.ours, 2);
    });
  }
}

async function underBacklog(ours, count) {
  const items = memories(count + 100).slice(count);
  await ours.http('remember_many', { items: items.map((text) => ({ text })) });
  const median = await medianOf(busyQueries, ours.recall);
  if ((await ours.unchecked()) === 0) throw new Error('The backlog ended before the measure did.');
  return median;
}

async function growth() {
  for (const name of EMBEDDERS) {
    await withServers(async (start) => {
      const small = await start(serveEmbedded(name, SMALL));
      const large = await start(serveEmbedded(name, LARGE));
      let peak = 0;
      const sample = async () => (peak = Math.max(peak, await residentBytes(large.pid)));
      const medians = await mediansInTurns(idleQueries, { small: small.recall, large: large.recall });
      report(`recall at ${LARGE} memories, ${name}, against ${SMALL}`, medians.large, medians.small, 1.5);

      const sampler = setInterval(sample, 500);
      await underBacklog(large, LARGE).finally(() => clearInterval(sampler));
      const verdict = peak < 2.5e9 ? 'met' : 'MISSED';
      console.log(
        `peak memory at ${LARGE}, ${name}, searching and judging: ${gigabytes(peak)} (target 2.5: ${verdict})`,
      );
    });
  }
}

async function copies() {
  const [one, two] = await checksPerSecond(SMALL);
  report('two copies of conflicts, against one', 60 * two, 60 * one, 1.6, 'checks a minute');
}

const PARTS = { peer: besidePeer, growth, copies };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined)
  throw new Error(`There is no part ${unknown}. Choose from ${Object.keys(PARTS).join(', ')}.`);

// First, as it downloads the model that the peer reads too.
await filledFolder('minilm', SMALL);
for (const name of chosen) await withServers(PARTS[name]);
// The SDK's clients keep their connections open.
process.exit();
