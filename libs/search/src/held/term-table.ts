import { LENGTH_NORMALISATION, SATURATION, type QueryTerm } from '../bm25';

interface Holders {
  term: string;
  slots: number[];
  counts: number[];
}

/** The slots that a search covers, as a list and as a mask. */
export interface Slots {
  list: Int32Array;
  mask: Uint8Array;
}

export interface Weights {
  keywords: number;
  identifiers: number;
}

/** Which slots hold each term. A term goes with its last holder, so an erased memory leaves no word behind. */
export class TermTable {
  private readonly holders = new Map<string, Holders>();
  private readonly heldBy: Holders[][] = [];
  private readonly lengths: number[] = [];

  /** Slots are first used in order. */
  set(slot: number, terms: Record<string, number>, length: number): void {
    for (const holders of this.heldBy[slot] ?? []) this.release(holders, slot);
    this.lengths[slot] = length;
    this.heldBy[slot] = Object.entries(terms).map(([term, count]) => {
      const known = this.holders.get(term);
      const holders = known ?? { term, slots: [slot], counts: [count] };
      if (known === undefined) this.holders.set(term, holders);
      known?.slots.push(slot);
      known?.counts.push(count);
      return holders;
    });
  }

  holdsAny(slot: number, terms: string[]): boolean {
    return (this.heldBy[slot] ?? []).some(({ term }) => terms.includes(term));
  }

  /** By slot, the weighted sum of the two scores that `keywordScores` defines. Rarity is counted within `slots`. */
  scores(wanted: QueryTerm[], { list, mask }: Slots, weights: Weights): Float32Array {
    const { lengths } = this;
    let words = 0;
    for (const slot of list) words += lengths[slot] ?? 0;
    const rows = Math.max(1, list.length);
    const meanLength = Math.max(1, words / rows);
    const rarityOf = (holders: number): number => Math.log((rows + 1) / (holders + 0.5));

    const found = wanted.map(({ term, weight, isIdentifier }) => {
      const { slots = [], counts = [] } = this.holders.get(term) ?? {};
      let held = 0;
      for (const slot of slots) held += mask[slot] ?? 0;
      const uniqueness = isIdentifier ? rarityOf(held) / rarityOf(Math.min(held, 1)) : 0;
      return { slots, counts, idf: weight * rarityOf(held), uniqueness };
    });
    const perIdf = weights.keywords / found.reduce((sum, { idf }) => sum + idf, 0);
    const perIdentifier =
      weights.identifiers / Math.max(1, wanted.filter((term) => term.isIdentifier).length);

    const scores = new Float32Array(mask.length);
    for (const { slots, counts, idf, uniqueness } of found) {
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] ?? 0;
        if (mask[slot] === 0) continue;
        const count = counts[at] ?? 0;
        const norm = 1 - LENGTH_NORMALISATION + (LENGTH_NORMALISATION * (lengths[slot] ?? 0)) / meanLength;
        scores[slot] =
          (scores[slot] ?? 0) +
          (perIdf * idf * count * (SATURATION + 1)) / (count + SATURATION * norm) +
          perIdentifier * uniqueness * Math.sqrt(Math.min(count, 1));
      }
    }
    return scores;
  }

  private release({ term, slots, counts }: Holders, slot: number): void {
    const at = slots.lastIndexOf(slot);
    for (const column of [slots, counts]) {
      const last = column.pop() ?? 0;
      if (at < column.length) column[at] = last;
    }
    if (slots.length === 0) this.holders.delete(term);
  }
}
