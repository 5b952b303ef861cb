import { compareStatements, worstFirst, type Clash, type Odds, type Statement } from '@lorepool/detect';
import type { MemoryRow } from '@lorepool/memories';
import type { Turn } from '@lorepool/models';
import { isAnyOf, textHashOf, type Span } from '@lorepool/store';
import type { Candidate } from './candidates';
import type { Parts } from './parts';

type Judged = Pick<MemoryRow, 'text' | 'kind' | 'scope' | 'asOf'>;

/** Its spans are the earlier side's, then the later one's. */
export interface HashedClash extends Clash {
  /** Names the two sentences, so that a dismissal can follow them into a successor. */
  hash: string;
}

export interface Finding {
  other: MemoryRow;
  /** By `as_of`; at a tie the other is earlier, having been written first. */
  otherIsEarlier: boolean;
  /** Worst first. */
  clashes: [HashedClash, ...HashedClash[]];
}

export async function judgeCandidates(
  { db, judge }: Parts,
  subject: Judged,
  candidates: Candidate[],
  turn: Turn,
): Promise<Finding[]> {
  if (candidates.length === 0) return [];
  const odds: Odds = (first, second) => judge.odds(first, second, turn);
  const others = await db
    .selectFrom('memory')
    .selectAll()
    .where(
      isAnyOf(
        'id',
        candidates.map(({ memoryId }) => memoryId),
      ),
    )
    .execute();

  const findings: Finding[] = [];
  for (const other of others) {
    const otherIsEarlier = other.asOf <= subject.asOf;
    const clashes: HashedClash[] = [];
    for (const { ownSpan, span } of candidates.filter(({ memoryId }) => memoryId === other.id)) {
      const [own, theirs] = [statementOf(subject, ownSpan), statementOf(other, span)];
      const clash = await (otherIsEarlier
        ? compareStatements(theirs, own, odds)
        : compareStatements(own, theirs, odds));
      if (clash)
        clashes.push({ ...clash, hash: textHashOf([own.text, theirs.text].map(textHashOf).sort().join()) });
    }
    const [worst, ...rest] = clashes.sort(worstFirst);
    if (worst) findings.push({ other, otherIsEarlier, clashes: [worst, ...rest] });
  }
  return findings;
}

function statementOf({ text, kind, scope }: Judged, [start, end]: Span): Statement {
  return { text: text.slice(start, end), offset: start, kind, scope };
}
