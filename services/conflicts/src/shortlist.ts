import { setImmediate } from 'node:timers/promises';
import { CANDIDATES, closenessOf, SHORTLIST } from '@lorepool/detect';
import type { Passage } from '@lorepool/memories';
import { STEPS, type Claim, type Sentence } from './claim-index';

/** A sentence that many memories repeat cannot clash with itself, and must not fill the limit. Rounding moves it 0.00001. */
const SAME_SENTENCE = 0.99995;
/** A gateway may share this thread, and gets it back every millisecond or so. */
const SENTENCES_PER_TURN = 2000;

export interface Hit {
  memoryId: string;
  spanStart: number;
  group: string;
  privateTo: string | null;
  closeness: number;
}

interface Near {
  claim: Claim;
  sentence: Sentence;
  closeness: number;
}

/** The sentences of `claims` that lie nearest to a passage of `authorId`, closest first, with each group's limits. */
export async function shortlist(
  claims: Claim[],
  { embedding, identifiers }: Passage,
  authorId: string,
): Promise<Hit[]> {
  const vector = Float32Array.from(JSON.parse(embedding) as number[]);
  const near: Near[] = [];
  const isShared = (name: string): boolean => identifiers.includes(name);
  let compared = 0;
  for (const claim of claims) {
    for (const sentence of claim.sentences) {
      if (compared++ % SENTENCES_PER_TURN === 0) await setImmediate();
      const cosine = cosineOf(vector, sentence.steps);
      const closeness = closenessOf(
        cosine,
        identifiers.length && sentence.identifiers.filter(isShared).length,
      );
      if (cosine < SAME_SENTENCE && closeness >= CANDIDATES.leastOfAll)
        near.push({ claim, sentence, closeness });
    }
  }

  const counts = new Map<string, number>();
  const isWithin = (limit: number, key: string): boolean => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= limit;
  };
  return near
    .sort(closestFirst)
    .flatMap(({ claim, sentence: { spanStart, shape, namesOccasion }, closeness }) => {
      const privateTo = claim.visibility === 'private' ? claim.authorId : null;
      const group =
        privateTo ?? (claim.status === 'proposed' ? `proposed ${claim.authorId === authorId}` : 'shared');
      const isListed =
        (shape === null || isWithin(SHORTLIST.perShape, `${group} shape ${shape}`)) &&
        isWithin(SHORTLIST.perSort, `${group} sort ${namesOccasion}`);
      return isListed ? { memoryId: claim.id, spanStart, group, privateTo, closeness } : [];
    });
}

function cosineOf(vector: Float32Array, steps: Int16Array): number {
  let sum = 0;
  for (let at = 0; at < steps.length; at++) sum += (vector[at] ?? 0) * (steps[at] ?? 0);
  return sum / STEPS;
}

function closestFirst(one: Near, other: Near): number {
  if (one.closeness !== other.closeness) return other.closeness - one.closeness;
  if (one.claim === other.claim) return one.sentence.spanStart - other.sentence.spanStart;
  return one.claim.id < other.claim.id ? -1 : 1;
}
