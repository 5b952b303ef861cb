import { toVector, type Db, type Span } from '@lorepool/store';
import { sql } from 'kysely';
import { termsOfQuery } from './bm25';
import { governors } from './governed';
import type { Held, Holdings } from './held/holdings';
import type { Slots } from './held/term-table';
import { isLookup, tellingTerms } from './lookup';
import { isOnlyPath, pathsAskedFor } from './paths';
import type { Field } from './scope';

// Scores are fused, not ranks: by rank, a weak keyword match would count as much as a strong one.
const QUESTION = { keywords: 0.5, identifiers: 0.25 };
/** For a name, or a script that the embedders were not trained on, the spelling is what counts. */
const LOOKUP = { keywords: 1, identifiers: 1 };
/** A record's context restates the question, and so would come before the decision that answers it. */
const BACKGROUND_SHARE = 0.85;
/** Every commit to a file spells its path, and a rule for its folder does not. */
const GOVERNS = { claim: 0.5, claimOfLonePath: 2, commit: 0.2, perFolder: 0.02 };
/** Below this, a memory that shares no word with the query is noise. */
const LEAST_COSINE = 0.15;
const LEAST_FITTING = 0.3;
const MOST_PATHS = 5;
/** How many memories are scored exactly, of those whose estimate is best. */
const SHORTLIST = { least: 200, perResult: 5 };

export interface Meaning {
  model: string;
  vector: Float32Array;
  /** The detector's vectors, one for each sentence, stand in while the excerpts' are incomplete. */
  of: 'excerpts' | 'sentences';
}

export interface Search {
  query: string;
  /** Left out while the embedder is missing. */
  meaning?: Meaning;
  limit: number;
}

export interface Ranked {
  id: string;
  score: number;
  passage: Span;
  /** False if the query can only be matched by spelling, and the passage does not spell it. */
  isSpelled: boolean;
}

interface Cosines {
  /** In the order of the slots that are searched. */
  estimates: Float32Array;
  exact: (slot: number) => number;
}

/** A memory scores as its best excerpt does. Nothing outside the field moves a score. */
export async function rankMemories(field: Field, { query, meaning, limit }: Search): Promise<Ranked[]> {
  const { holdings } = field.index;
  const depths = await governingDepths(field.db, query);
  const standIns = meaning?.of === 'sentences' ? await sentenceCosines(field, meaning) : undefined;

  // Nothing is awaited from here on, so no slot changes hands.
  const slots = holdings.select(field.admits, field.ids);
  const literal = holdings.terms.scores(termsOfQuery(query), slots, isLookup(query) ? LOOKUP : QUESTION);
  const cosines = cosinesOf(holdings, slots, standIns ?? meaning?.vector);
  const size = Math.max(SHORTLIST.least, SHORTLIST.perResult * limit);
  const shortlist = new Set([
    ...mostPromising(holdings, slots, literal, cosines, size),
    ...[...depths.keys()].flatMap((id) => holdings.memories.get(id) ?? []),
  ]);

  const claimBonus = isOnlyPath(query) ? GOVERNS.claimOfLonePath : GOVERNS.claim;
  const scored = [...shortlist].flatMap(({ id, kind, excerpts }) => {
    const [best] = excerpts
      .filter(({ slot }) => slots.mask[slot] === 1)
      .map(({ span, slot }) => {
        const [cosine, spelling] = [cosines.exact(slot), literal[slot] ?? 0];
        const counts = spelling > 0 || cosine >= LEAST_COSINE;
        return { id, span, slot, counts, score: (cosine + spelling) * shareOf(kind) };
      })
      .sort((one, other) => other.score - one.score);
    const depth = depths.get(id);
    if (best === undefined || depth === undefined) return best?.counts ? best : [];
    const bonus = GOVERNS.perFolder * depth + (kind === 'commit' ? GOVERNS.commit : claimBonus);
    return { ...best, score: best.score + bonus };
  });

  const telling = tellingTerms(query);
  return scored
    .sort(bestFirst)
    .slice(0, limit)
    .map(({ id, score, span, slot }) => ({
      id,
      score,
      passage: span,
      isSpelled: telling.length === 0 || holdings.terms.holdsAny(slot, telling),
    }));
}

/** Whether the best result is likely to be about the query at all. */
export function fits([best]: Ranked[], meaning: Meaning | undefined): boolean {
  return best?.isSpelled === true && (meaning === undefined || best.score >= LEAST_FITTING);
}

const shareOf = (kind: Held['kind']): number => (kind === 'background' ? BACKGROUND_SHARE : 1);

/** At a tie the newer comes first. */
function bestFirst(one: { id: string; score: number }, other: { id: string; score: number }): number {
  return other.score - one.score || (one.id < other.id ? 1 : -1);
}

function mostPromising(
  holdings: Holdings,
  { list }: Slots,
  literal: Float32Array,
  { estimates }: Cosines,
  size: number,
): Held[] {
  let found: { id: string; score: number; held: Held }[] = [];
  let floor = -Infinity;
  const prune = (): void => {
    const seen = new Set<Held>();
    found = found.sort(bestFirst).filter(({ held }) => seen.size < size && !seen.has(held) && seen.add(held));
    floor = found[size - 1]?.score ?? floor;
  };
  for (let at = 0; at < list.length; at++) {
    const slot = list[at] ?? 0;
    const estimate = (estimates[at] ?? 0) + (literal[slot] ?? 0);
    const held = estimate >= floor && estimate !== 0 ? holdings.memoryAt(slot) : undefined;
    if (held && found.push({ id: held.id, score: estimate * shareOf(held.kind), held }) >= 2 * size) prune();
  }
  prune();
  return found.map(({ held }) => held);
}

function cosinesOf(holdings: Holdings, { list }: Slots, by?: Float32Array | Map<string, number>): Cosines {
  if (by === undefined) return { estimates: new Float32Array(list.length), exact: () => 0 };
  if (by instanceof Float32Array) {
    const { vectors } = holdings;
    return { estimates: vectors.estimates(by, list), exact: (slot) => vectors.cosine(by, slot) };
  }
  const exact = (slot: number): number => {
    const { id, excerpts = [] } = holdings.memoryAt(slot) ?? {};
    return by.get(`${id} ${excerpts.find((excerpt) => excerpt.slot === slot)?.span[0]}`) ?? 0;
  };
  return { estimates: Float32Array.from(list, exact), exact };
}

/** Each excerpt's nearest sentence, by the memory's id and the excerpt's start. These vectors are not held. */
async function sentenceCosines(
  { db, filter }: Field,
  { model, vector }: Meaning,
): Promise<Map<string, number>> {
  const { rows } = await sql<{ cosines: Record<string, number | null> | null }>`
    select json_object_agg(memory.id || ' ' || span_start, (
      select 1 - min(embedding <=> ${toVector(vector)}::vector) from passage
      where memory_id = memory.id and model = ${model}
        and passage.span_end > excerpt.span_start and passage.span_start < excerpt.span_end)) as cosines
    from memory join excerpt on memory_id = memory.id where ${filter}`.execute(db);
  return new Map(Object.entries(rows[0]?.cosines ?? {}).map(([key, cosine]) => [key, cosine ?? 0]));
}

/** By memory id, for those that govern a path in the query. */
async function governingDepths(db: Db, query: string): Promise<Map<string, number>> {
  const paths = pathsAskedFor(query).slice(0, MOST_PATHS);
  if (paths.length === 0) return new Map();
  const { rows } = await sql<{ memoryId: string; depth: number }>`${governors(paths)}`.execute(db);
  return new Map(rows.map(({ memoryId, depth }) => [memoryId, depth]));
}
