import { fork, type ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, LoreError, type Log } from '@lorepool/contract/light';
import type { ModelSpec } from './catalogue';
import { fetchModel, type ModelSource } from './fetch-model';
import type { ModelReply, ModelRequest, WorkerTask } from './messages';
import { TurnQueue, type Turn } from './turn-queue';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
/** A process that dies once is no fault of the request. One that dies this often on the same request is. */
const MOST_DEATHS = 3;
/** A request takes about a second. Counted in ticks, so that a machine's sleep does not look like a hang. */
const HANG = { tickMs: 1000, ticks: 30 };

export interface ModelOptions extends ModelSource {
  /** The built `model-worker`. */
  workerFile: string;
  /** A daemon logs a failure here and tries again. Without it, the first failure rejects every request. */
  log?: Log;
}

interface Task {
  request: ModelRequest;
  turn: Turn;
  deaths: number;
  ticks: number;
  resolve: (output: Float32Array) => void;
  reject: (error: Error) => void;
}

/** Keeps a model, or the screener with the judge, running in a child process, and feeds it one request at a time, in turn. */
export class ModelProcess {
  private readonly queue = new TurnQueue<Task>();
  private readonly stopping = new AbortController();
  private child: ChildProcess | undefined;
  private current: Task | undefined;
  private loaded = false;
  private failure: LoreError | undefined;

  constructor(
    private readonly task: WorkerTask,
    private readonly specs: ModelSpec[],
    private readonly options: ModelOptions,
  ) {
    void this.keepRunning();
  }

  ready(): boolean {
    return this.loaded;
  }

  /** Waits for as long as the model is missing. If the process dies on it, only a query is rejected at once. */
  run(request: ModelRequest, turn: Turn): Promise<Float32Array> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.queue.add(turn, { request, turn, deaths: 0, ticks: 0, resolve, reject });
      this.sendNext();
    });
  }

  stop(): void {
    this.stopping.abort();
    this.child?.kill('SIGKILL');
  }

  private async keepRunning(): Promise<void> {
    const { signal } = this.stopping;
    let pauseMs = FIRST_PAUSE_MS;
    let reported = '';
    while (!signal.aborted) {
      const problem = await this.fetchAll(signal)
        .then((places) => this.runUntilExit(places))
        .catch(describeError);
      if (signal.aborted as boolean) return;
      if (this.options.log === undefined) return this.giveUp(problem);
      if (this.loaded) [pauseMs, reported] = [FIRST_PAUSE_MS, ''];
      this.loaded = false;
      this.retryOrReject(problem);
      if (problem !== reported) this.options.log(`${problem} Trying again until it works.`);
      reported = problem;
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    }
  }

  private retryOrReject(problem: string): void {
    const task = this.current;
    // A query has a quicker way on, without this model.
    if (task === undefined || task.turn.lane === 'query' || ++task.deaths >= MOST_DEATHS)
      return this.settle({ error: problem });
    this.queue.add(task.turn, { ...task, ticks: 0 });
    this.current = undefined;
  }

  /** Each model's folder and id, as the worker takes them. */
  private async fetchAll(signal: AbortSignal): Promise<string[]> {
    const places: string[] = [];
    for (const spec of this.specs) places.push(await fetchModel(spec, this.options, signal), spec.id);
    return places;
  }

  private giveUp(problem: string): void {
    this.failure = new LoreError('unavailable', problem, {
      hint: 'Nothing can be judged without the models.',
    });
    for (let task = this.current ?? this.queue.take(); task; task = this.queue.take())
      task.reject(this.failure);
  }

  /** Resolves with why it ended. */
  private runUntilExit(places: string[]): Promise<string> {
    const repository = this.specs.map((spec) => spec.repository).join(' and ');
    return new Promise((resolve) => {
      const child = fork(this.options.workerFile, [this.task, ...places], {
        serialization: 'advanced',
        execArgv: [],
        // Without the threshold, glibc keeps the memory that preparing the judge needs only for a moment.
        env: { ...process.env, ORT_DISABLE_TELEMETRY: '1', MALLOC_MMAP_THRESHOLD_: String(1 << 20) },
        // An inherited stderr would become blocking for the daemon too.
        stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
        signal: this.stopping.signal,
      });
      this.child = child;
      const log = this.options.log ?? console.error;
      child.stderr
        ?.setEncoding('utf8')
        .on('data', (text: string) => log(`The process for ${repository} says: ${text.trim()}`));
      const watchdog = setInterval(() => {
        if (this.current !== undefined && ++this.current.ticks > HANG.ticks) end('stopped answering');
      }, HANG.tickMs).unref();
      const end = (why: string): void => {
        clearInterval(watchdog);
        // A reply can come after the exit, and would mark a dead process as loaded.
        child.removeAllListeners('message');
        child.kill('SIGKILL');
        resolve(`The process for ${repository} ${why}.`);
      };
      child.on('error', (error) => end(`failed: ${describeError(error)}`));
      child.on('exit', (code, signal) => end(`ended with ${signal ?? `code ${String(code)}`}`));
      child.on('message', (reply: ModelReply) => {
        if (!this.loaded && 'error' in reply) return end(`could not load it: ${reply.error}`);
        this.loaded = true;
        this.settle(reply);
        this.sendNext();
      });
    });
  }

  private settle(reply: ModelReply): void {
    if ('error' in reply) this.current?.reject(new Error(reply.error));
    else this.current?.resolve(reply.output);
    this.current = undefined;
  }

  private sendNext(): void {
    if (!this.loaded || this.current !== undefined) return;
    this.current = this.queue.take();
    if (this.current !== undefined) this.child?.send(this.current.request);
  }
}
