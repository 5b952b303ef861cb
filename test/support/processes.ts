import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'lorepool-test-'));

/** A child process whose output is kept, to wait on and to read. */
export function launch(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'pipe', ...options });
  const seen = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (seen[stream] += text));
  child.stdin.on('error', () => undefined).end(options.input);

  let running = true;
  const ended = once(child, 'close').then(([code]) => {
    running = false;
    return { code, ...seen };
  });
  const output = () => seen.stdout + seen.stderr;
  return {
    pid: child.pid,
    ended,
    running: () => child.exitCode === null && child.signalCode === null,
    output,
    async waitFor(pattern) {
      while (!pattern.test(output())) {
        if (!running) throw new Error(`${command} ended without printing ${pattern}:\n${output()}`);
        await sleep(50);
      }
      return pattern.exec(output());
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

/** Holds a loopback port, so that a test owns the address it aims at. */
export async function holdPort(onConnection = (socket) => socket.destroy(), port = 0) {
  const server = createServer(onConnection).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return { port: server.address().port, release: () => new Promise((resolve) => server.close(resolve)) };
}

const given = new Set();

/** Below the range from which the system picks, so that nothing is given it while its server is down. */
export async function freePort() {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    const held = given.has(port) ? undefined : await holdPort(undefined, port).catch(ifInUse);
    if (held === undefined) continue;
    given.add(port);
    await held.release();
    return port;
  }
}

function ifInUse(error) {
  if (error.code !== 'EADDRINUSE') throw error;
}
