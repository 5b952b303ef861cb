import type { Row, Span } from '@lorepool/store';
import { TermTable, type Slots } from './term-table';
import { VectorTable } from './vector-table';

/** Memories that the rules for reading cannot tell apart. Shared ones have no author here. */
export type Shelf = Pick<Row<'memory'>, 'poolId' | 'visibility' | 'authorId' | 'status'>;

export interface Stored extends Shelf, Pick<Row<'memory'>, 'id' | 'kind'> {
  version: string;
  excerpts: { span: Span; terms: Record<string, number>; length: number; vector?: Float32Array }[];
}

export interface Held extends Pick<Stored, 'id' | 'kind' | 'version'> {
  /** In the order of the text. */
  excerpts: { span: Span; slot: number }[];
}

const NO_SHELF = -1;

/** What ranking needs of every memory. Each excerpt has a slot, which is used again once it is free. */
export class Holdings {
  readonly terms = new TermTable();
  readonly vectors = new VectorTable();
  readonly memories = new Map<string, Held>();

  private readonly shelves: Shelf[] = [];
  private readonly shelfNumbers = new Map<string, number>();
  private readonly shelfOf: number[] = [];
  private readonly memoryOf: (Held | undefined)[] = [];
  private readonly free: number[] = [];
  private readonly withoutVector = new Set<number>();

  put(stored: Stored): void {
    const { id, kind, version } = stored;
    this.drop(id);
    const held: Held = { id, kind, version, excerpts: [] };
    const shelf = this.shelfNumber(stored);
    held.excerpts = stored.excerpts.map(({ span, terms, length, vector }) => {
      const slot = this.free.pop() ?? this.shelfOf.length;
      this.shelfOf[slot] = shelf;
      this.memoryOf[slot] = held;
      this.terms.set(slot, terms, length);
      this.vectors.set(slot, vector);
      if (vector === undefined) this.withoutVector.add(slot);
      return { span, slot };
    });
    this.memories.set(id, held);
  }

  drop(id: string): void {
    for (const { slot } of this.memories.get(id)?.excerpts ?? []) {
      this.shelfOf[slot] = NO_SHELF;
      this.memoryOf[slot] = undefined;
      this.terms.set(slot, {}, 0);
      this.vectors.set(slot, undefined);
      this.withoutVector.delete(slot);
      this.free.push(slot);
    }
    this.memories.delete(id);
  }

  memoryAt(slot: number): Held | undefined {
    return this.memoryOf[slot];
  }

  /** The slots on the admitted shelves, of all memories or only of `ids`. They hold until the next change. */
  select(admits: (shelf: Shelf) => boolean, ids?: string[]): Slots {
    const { shelfOf } = this;
    const admitted = this.shelves.map(admits);
    const [list, mask] = [new Int32Array(shelfOf.length), new Uint8Array(shelfOf.length)];
    let count = 0;
    const consider = (slot: number): void => {
      const shelf = shelfOf[slot] ?? NO_SHELF;
      if (shelf === NO_SHELF || !admitted[shelf]) return;
      list[count++] = slot;
      mask[slot] = 1;
    };
    if (ids === undefined) for (let slot = 0; slot < shelfOf.length; slot++) consider(slot);
    for (const id of ids ?? []) this.memories.get(id)?.excerpts.forEach(({ slot }) => consider(slot));
    return { list: list.subarray(0, count), mask };
  }

  lacksVectors(admits: (shelf: Shelf) => boolean, ids?: string[]): boolean {
    if (this.withoutVector.size === 0) return false;
    const { mask } = this.select(admits, ids);
    return [...this.withoutVector].some((slot) => mask[slot] === 1);
  }

  private shelfNumber({ poolId, visibility, status, ...memory }: Shelf): number {
    const authorId = visibility === 'private' ? memory.authorId : '';
    const key = [poolId, visibility, authorId, status].join();
    const number =
      this.shelfNumbers.get(key) ?? this.shelves.push({ poolId, visibility, authorId, status }) - 1;
    this.shelfNumbers.set(key, number);
    return number;
  }
}
