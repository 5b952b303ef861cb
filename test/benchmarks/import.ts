// npx tsx test/benchmarks/import.ts [FILES]
// Imports FILES generated documents (50 if left out), then ten times as many, each again after one edit. It runs on
// Postgres and NATS without the conflicts service, as an import does not wait for the judge.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@lorepool/client';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { startServers } from '../support/servers';

const FILES = Number(process.argv[2] ?? 50);
const SETTINGS = [
  'timeout',
  'retry limit',
  'batch size',
  'cache lifetime',
  'queue depth',
  'pool size',
  'log level',
  'rate limit',
  'port',
  'shard count',
];

const servers = await startServers();
if (servers === undefined) throw new Error('This needs Postgres and NATS.');
const folder = temporaryFolder();
const shared = ['--database-url', servers.postgresUrl, '--nats-url', servers.natsUrl];
const daemon = await startDaemon(join(folder, 'data'), [...shared, '--only', 'gateway,pools,approvals']);
const { url, adminToken } = addressOf(daemon);

async function timedImport(pool, expected) {
  const start = performance.now();
  const env = { LOREPOOL_URL: url, LOREPOOL_TOKEN: adminToken };
  const { stdout, stderr } = await lorepool(['import', join(folder, pool), '--pool', pool, '--json'], { env })
    .ended;
  if (JSON.parse(stdout).counts?.added !== expected)
    throw new Error(`The import went wrong: ${stdout}${stderr}`);
  return (performance.now() - start) / 1000;
}

async function measure(pool, files) {
  await createClient(url, adminToken)('pool_create', { name: pool, mode: 'FULL' });
  const root = join(folder, pool);
  mkdirSync(root);
  for (let file = 0; file < files; file++) {
    const items = SETTINGS.map((setting, line) => `- The ${setting} of ${pool}-${file} is ${file + line}.\n`);
    writeFileSync(join(root, `${file}.md`), `# Service ${file}\n\n${items.join('')}`);
  }
  for (const command of [
    'init',
    'add .',
    '-c user.name=a -c user.email=a@example.com commit --no-gpg-sign -m Start',
  ])
    execFileSync('git', command.split(' '), { cwd: root, stdio: 'ignore' });

  const first = await timedImport(pool, files * SETTINGS.length);
  appendFileSync(join(root, '0.md'), '- It is restarted on Mondays.\n');
  const refresh = await timedImport(pool, 1);
  console.log(
    `${files} files, ${files * SETTINGS.length} memories: ${first.toFixed(1)} s; after one edit ${refresh.toFixed(1)} s, ` +
      `${(refresh / first).toFixed(3)} of that (target: under 0.1)`,
  );
  return first;
}

try {
  const [small, large] = [await measure('small', FILES), await measure('large', 10 * FILES)];
  console.log(`ten times the files: ${(large / small).toFixed(1)} times as long (target: at most 12)`);
} finally {
  await daemon.stop();
  await servers.stop();
  rmSync(folder, { recursive: true });
}
