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
  /** Beside `heldBy`: where the slot stands among each term's holders, so that it leaves without a search. */
  private readonly places: number[][] = [];
  private readonly lengths: number[] = [];

  /** Slots are first used in order. */
  set(slot: number, terms: Record<string, number>, length: number): void {
    this.heldBy[slot]?.forEach((holders, index) => this.release(holders, this.places[slot]?.[index] ?? 0));
    this.lengths[slot] = length;
    this.heldBy[slot] = Object.entries(terms).map(([term, count]) => {
      const known = this.holders.get(term);
      const holders = known ?? { term, slots: [slot], counts: [count] };
      if (known === undefined) this.holders.set(term, holders);
      known?.slots.push(slot);
      known?.counts.push(count);
      return holders;
    });
    this.places[slot] = this.heldBy[slot].map(({ slots }) => slots.length - 1);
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

  /** The last holder takes the place. */
  private release(holders: Holders, place: number): void {
    const [slot = 0, count = 0] = [holders.slots.pop(), holders.counts.pop()];
    if (holders.slots.length === 0) this.holders.delete(holders.term);
    if (place === holders.slots.length) return;
    holders.slots[place] = slot;
    holders.counts[place] = count;
    this.places[slot]?.splice(this.heldBy[slot]?.indexOf(holders) ?? 0, 1, place);
  }
}
