// npm run bench:remember -- MEMORIES.jsonl [CONFLICTS.jsonl]
// Remembers each {id, text, kind} in turn on a new embedded daemon, and waits for each comparison.
// The second file lists the true conflicts, as {a, b} ids.
import { readFileSync, rmSync } from 'node:fs';
import { createClient } from '@lorepool/client';
import { addressOf, lorepool } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { gigabytes, residentBytes } from './memory';

const [memories, labelled] = process.argv.slice(2).map((file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);
if (memories === undefined) throw new Error('Name a JSON Lines file with a `text` on each line.');

async function timed(call) {
  const start = performance.now();
  return { reply: await call(), ms: performance.now() - start };
}

const percentile = (runs, share) =>
  runs.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(share * (runs.length - 1))];

const data = temporaryFolder();
const daemon = lorepool(['serve', '--data', data, '--port', 0]);
const peak = { starting: 0, working: 0 };
let phase = 'starting';
const sampler = setInterval(async () => {
  const [during, bytes] = [phase, await residentBytes(daemon.pid)];
  peak[during] = Math.max(peak[during], bytes);
}, 200);

try {
  const [, url] = await daemon.waitFor(/is ready at (\S+)/);
  const call = createClient(url, addressOf({ url, data }).adminToken);
  await call('pool_create', { name: 'bench', mode: 'FULL' });
  phase = 'working';

  const [writes, reads] = [[], []];
  for (const { text, kind } of memories)
    writes.push(await timed(() => call('remember', { text, kind, wait_ms: 60_000 })));
  if (!writes.every(({ reply }) => reply.checked))
    throw new Error('A write came back before its comparison.');
  for (const { text } of memories) reads.push(await timed(() => call('recall', { query: text })));

  const [write, read] = [percentile(writes, 0.5), percentile(reads, 0.5)];
  const reported = writes.flatMap(({ reply }) => reply.conflicts);
  console.log(`${memories.length} memories, ${reported.length} conflicts reported`);
  if (labelled !== undefined) {
    const idOf = new Map(writes.map(({ reply }, n) => [reply.id, memories[n].id]));
    const truth = new Set(labelled.map(({ a, b }) => String([a, b].sort())));
    const found = reported.filter(({ a, b }) =>
      truth.has(String([idOf.get(a.id), idOf.get(b.id)].sort())),
    ).length;
    console.log(`${found} of ${truth.size} labelled conflicts found, ${reported.length - found} false`);
  }
  console.log(
    `remember with its comparison: median ${write.toFixed(0)} ms, 95th percentile ${percentile(writes, 0.95).toFixed(0)} ms`,
  );
  console.log(`recall: median ${read.toFixed(0)} ms; remember takes ${(write / read).toFixed(1)} times that`);
  console.log(
    `peak memory with the models: ${gigabytes(peak.starting)} starting, ${gigabytes(peak.working)} working`,
  );
} finally {
  clearInterval(sampler);
  await daemon.stop();
  rmSync(data, { recursive: true });
}
