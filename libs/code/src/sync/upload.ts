import type { Client } from '@lorepool/client';
import { LIMITS, LoreError } from '@lorepool/contract/light';
import type { Change, CodeFile, RemovedFile, Request } from '@lorepool/contract/light';

/** Under the megabyte that proxies often allow, and small enough not to hold the pool's lock for long. */
const BATCH_BYTES = 256 * 1024;

type Target = Omit<Request<'code_update'>, 'files' | 'removed' | 'last'>;
type Item = { file: CodeFile } | { removed: RemovedFile };

/** Sends changes in batches, each of which commits by itself, so that a run that is cut short loses only one. */
export class Upload {
  /** Files that were refused as too large even when they went alone. */
  readonly refused: string[] = [];
  private readonly waiting: { item: Item; bytes: number }[] = [];
  private batchBytes = BATCH_BYTES;

  constructor(
    private readonly call: Client,
    private readonly target: Target,
  ) {}

  async add(item: Item): Promise<void> {
    this.waiting.push({ item, bytes: Buffer.byteLength(JSON.stringify(item)) });
    while (this.nextBatch().length < this.waiting.length) await this.sendBatch();
  }

  async finish(): Promise<Change & { index: string }> {
    for (;;) {
      const change = await this.sendBatch(true);
      if (change && this.waiting.length === 0) return change;
    }
  }

  private nextBatch(): Upload['waiting'] {
    let total = 0;
    return this.waiting.filter(
      ({ bytes }, position) =>
        ((total += bytes) <= this.batchBytes || position === 0) && position < LIMITS.batchItems,
    );
  }

  /** Undefined if it was too large. */
  private async sendBatch(mayBeLast = false): Promise<(Change & { index: string }) | undefined> {
    const batch = this.nextBatch();
    const files = batch.flatMap(({ item }) => ('file' in item ? item.file : []));
    const removed = batch.flatMap(({ item }) => ('removed' in item ? item.removed : []));
    const last = mayBeLast && batch.length === this.waiting.length;
    try {
      const { index, ...change } = await this.call('code_update', { ...this.target, files, removed, last });
      this.target.index = index;
      this.waiting.splice(0, batch.length);
      return { ...(await this.committed(change)), index };
    } catch (error) {
      if (!(error instanceof LoreError && error.code === 'too_large')) throw error;
      if (batch.length > 1) this.batchBytes = batch.reduce((sum, { bytes }) => sum + bytes, 0) / 2;
      else if (files[0] === undefined) throw error;
      else {
        this.refused.push(files[0].path);
        this.waiting.shift();
      }
      return undefined;
    }
  }

  private async committed(change: Change): Promise<Change> {
    if (change.status !== 'queued') return change;
    const later = await this.call('command_get', { id: change.command_id, wait_ms: LIMITS.waitMs });
    if (later.error) throw LoreError.fromBody(later.error as Parameters<typeof LoreError.fromBody>[0]);
    if (later.status !== 'queued') return later;
    throw new LoreError(
      'unavailable',
      'The daemon has queued a batch of files, but no service has taken it.',
      {
        hint: 'What was sent is kept. Run the same command later, and it goes on from there.',
      },
    );
  }
}
