// Runs Schemathesis against a throwaway daemon's OpenAPI document, with a personal admin token and an agent token.
// Options: --seed N, --examples N (for each operation), --kind personal|agent. What follows `--` goes to `serve`.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { TOKEN_KINDS } from '@lorepool/contract';
import envPaths from 'env-paths';
import { configFor } from './schemathesis-config';
import { setStage } from './stage';

const VERSION = '4.32.5';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '8' },
    examples: { type: 'string', default: '30' },
    kind: { type: 'string', multiple: true, default: [...TOKEN_KINDS] },
  },
});
const kinds = TOKEN_KINDS.filter((kind) => values.kind.includes(kind));
if (kinds.length === 0) throw new Error('--kind is personal or agent.');

function install(): string {
  const folder = join(envPaths('lorepool', { suffix: '' }).cache, `schemathesis-${VERSION}`);
  const program = join(folder, 'bin', 'schemathesis');
  if (existsSync(program)) return program;
  execFileSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
  execFileSync(join(folder, 'bin', 'pip'), ['install', '--quiet', `schemathesis==${VERSION}`], {
    stdio: 'inherit',
  });
  return program;
}

async function addressOf(daemon: ChildProcess, logFile: string): Promise<string> {
  for (; daemon.exitCode === null; await sleep(100)) {
    const url = /is ready at (http:[\w./:]*\d)/.exec(readFileSync(logFile, 'utf8'))?.[1];
    if (url !== undefined) return url;
  }
  throw new Error(`The daemon did not start. Its log is ${logFile}.`);
}

const schemathesis = install();
const folder = mkdtempSync(join(tmpdir(), 'lorepool-fuzz-'));
const [data, logFile, configFile] = [
  join(folder, 'data'),
  join(folder, 'daemon.log'),
  join(folder, 'schemathesis.toml'),
];
const log = openSync(logFile, 'a');
// No setting of the developer's own daemon may reach this one, least of all its database.
const inherited = Object.entries(process.env).filter(
  ([name]) => !name.startsWith('LOREPOOL_') || name === 'LOREPOOL_MODELS',
);
const serve = [
  resolve('dist/cli.js'),
  'serve',
  '--data',
  data,
  '--port',
  '0',
  '--embedder',
  'minilm',
  ...positionals,
];
const daemon = spawn(process.execPath, serve, {
  env: Object.fromEntries(inherited),
  stdio: ['ignore', log, log],
});
const stopped = once(daemon, 'close');

let passed = true;
try {
  const url = await addressOf(daemon, logFile);
  const adminToken = readFileSync(join(data, 'admin.token'), 'utf8').trim();
  for (const kind of kinds) {
    console.log(`With the admin's ${kind} token:`);
    const stage = await setStage(url, adminToken, kind);
    writeFileSync(configFile, configFor(stage));
    const bounds = ['--seed', values.seed, '--max-examples', values.examples];
    const run = spawn(schemathesis, ['--config-file', configFile, 'run', `${url}/openapi.json`, ...bounds], {
      cwd: folder,
      stdio: 'inherit',
    });
    const [code] = (await once(run, 'close')) as [number | null];
    await stage.requireIntact();
    passed &&= code === 0;
  }
} finally {
  daemon.kill();
  await stopped;
}

// A service that fails on a command gives no 500, and shows only here.
const faults = readFileSync(logFile, 'utf8')
  .split('\n')
  .filter((line) => line.includes('"level":"error"'));
if (passed && faults.length === 0) {
  rmSync(folder, { recursive: true });
} else {
  console.error([...faults, `The daemon's data and log are kept in ${folder}.`].join('\n'));
  process.exitCode = 1;
}
