import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const MOST_TRIES = 20;

/** One process of the deployment, with its children. No other process is ever signalled. */
export class Member {
  /** Undefined while it is down or starting. */
  port;
  /** The times that it ended without being killed. */
  crashes = [];
  #process;
  #stopped = [];
  #closed = false;

  /** `launch` gives the process, and a promise of its port once it is ready. */
  constructor(name, launch) {
    this.name = name;
    this.launch = launch;
  }

  /** As a supervisor would, it tries again: Postgres refuses to start until its killed children are gone. */
  async start() {
    for (let tries = 1; !this.#closed; tries++) {
      const { started, ready } = await this.launch();
      this.#process = started;
      try {
        this.port = await ready;
        void started.ended.then(() => this.#noticeEnd(started));
        return;
      } catch (error) {
        if (tries === MOST_TRIES) throw error;
        await sleep(250);
      }
    }
  }

  output() {
    return this.#process?.output() ?? '';
  }

  /** The ids of its children, or of those whose command line matches. */
  children(pattern) {
    const args = ['-P', String(this.#process.pid), ...(pattern ? ['-f', pattern] : [])];
    const { stdout, error } = spawnSync('pgrep', args, { encoding: 'utf8' });
    if (error) throw error;
    return stdout.split('\n').filter(Boolean).map(Number);
  }

  pause() {
    // The parent first, so that it makes no child that the list would miss.
    signal([this.#process.pid], 'SIGSTOP');
    this.#stopped = [this.#process.pid, ...this.children()];
    signal(this.#stopped, 'SIGSTOP');
  }

  resume() {
    signal(this.#stopped.splice(0).reverse(), 'SIGCONT');
  }

  async kill() {
    const killed = this.#process;
    if (!killed?.running()) return;
    this.pause();
    [this.#process, this.port] = [undefined, undefined];
    signal(this.#stopped.splice(0), 'SIGKILL');
    await killed.ended;
  }

  close() {
    this.#closed = true;
    return this.kill();
  }

  #noticeEnd(ended) {
    if (ended !== this.#process) return;
    this.port = undefined;
    this.crashes.push(`${this.name} ended by itself: ${ended.output().slice(-1000)}`);
    void this.start().catch(() => undefined);
  }
}

export function signal(ids, name) {
  for (const id of ids) {
    try {
      process.kill(id, name);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}
