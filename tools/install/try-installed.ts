import assert from 'node:assert/strict';
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { run, type Environment } from './run';

const STATEMENTS = [
  'Never write card numbers to the logs.',
  'Write card numbers to the logs when a payment fails.',
] as const;

/** Throws unless the command serves, reports a conflict, shows it in the dashboard, and stops cleanly. */
export async function tryInstalled(
  command: string,
  folder: string,
  base: Environment,
  browser: Browser,
): Promise<void> {
  const env = { ...base, LOREPOOL_DATA: join(folder, 'data') };
  const admin = (...args: string[]): Promise<string> => run(command, ['--admin', ...args], folder, env);
  const daemon = spawn(command, ['serve', '--port', '0'], { cwd: folder, env });
  const ended = once(daemon, 'exit');
  try {
    await untilReady(daemon);
    await admin('pool', 'create', 'team', '--mode', 'FULL');
    for (const text of STATEMENTS) await admin('remember', text, '--wait-ms', '60000');

    const { conflicts } = JSON.parse(await admin('check', '--pool', 'team', '--format', 'json')) as {
      conflicts: Record<'a' | 'b', { text: string }>[];
    };
    assert.deepEqual(
      conflicts.map(({ a, b }) => [a.text, b.text].sort()),
      [STATEMENTS],
    );
    await seeInDashboard(browser, await admin('dashboard'));
  } finally {
    daemon.kill();
    await ended;
  }
  assert.equal(daemon.exitCode, 0);
}

function untilReady(daemon: ChildProcessWithoutNullStreams): Promise<void> {
  return new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [daemon.stdout, daemon.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        if ((output += text).includes('is ready at')) resolve();
      });
    }
    daemon.on('close', () => reject(new Error(`The daemon ended before it was ready:\n${output}`)));
  });
}

async function seeInDashboard(browser: Browser, link: string): Promise<void> {
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('response', (response) => response.status() === 404 && problems.push(`404 for ${response.url()}`));
  try {
    await page.goto(link);
    for (const text of STATEMENTS) await page.getByText(text).first().waitFor({ timeout: 60_000 });
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}
