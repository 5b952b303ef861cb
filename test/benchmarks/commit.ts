// npm run bench:commit [ROUNDS]
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@lorepool/client';
import { addressOf, CLI, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { median } from './median';

const ROUNDS = Number(process.argv[2] ?? 41);

const daemon = await startDaemon(temporaryFolder());
try {
  const admin = createClient(daemon.url, addressOf(daemon).adminToken);
  await admin('pool_create', { name: 'team', mode: 'FULL' });
  const { token } = await admin('token_issue', { kind: 'agent' });
  const env = { PATH: process.env.PATH, HOME: daemon.data, LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: token };
  const run = (folder, command, ...args) =>
    execFileSync(command, args, { cwd: join(daemon.data, folder), env, stdio: 'pipe' });
  run('.', 'git', 'config', '--global', 'user.name', 'Ana');
  run('.', 'git', 'config', '--global', 'user.email', 'ana@example.com');
  const times = { plain: [], hooked: [], recorded: [] };
  for (const folder of ['plain', 'hooked']) run('.', 'git', 'init', folder);
  run('hooked', process.execPath, CLI, 'commits', 'install');

  for (let round = 1; round <= ROUNDS; round++) {
    let start;
    for (const folder of ['plain', 'hooked']) {
      start = performance.now();
      run(folder, 'git', 'commit', '--allow-empty', '-m', `Retry uploads ${round} times`);
      times[folder].push(performance.now() - start);
    }
    const commits = [String(run('hooked', 'git', 'rev-parse', 'HEAD')).trim()];
    while ((await admin('commit_check', { commits })).states[0] === 'new') await sleep(50);
    times.recorded.push(performance.now() - start);
    // So that what is left of the background work slows neither commit.
    await sleep(300);
  }
  const [plain, hooked, recorded] = Object.values(times).map(median);
  console.log(`a commit with no hook: ${plain.toFixed(1)} ms`);
  console.log(`with the hook: ${hooked.toFixed(1)} ms, ${(hooked / plain).toFixed(1)} times`);
  console.log(`until its record is in the pool: ${recorded.toFixed(0)} ms`);
} finally {
  await daemon.stop();
  rmSync(daemon.data, { recursive: true });
}
