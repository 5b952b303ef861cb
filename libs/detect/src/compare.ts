import {
  SEVERITIES,
  type ConflictKind,
  type MemoryKind,
  type Scope,
  type Severity,
} from '@lorepool/contract';
import { differenceOf, type Word } from './difference';
import { explain } from './explanation';
import { kindOf } from './kind';
import { severityOf } from './severity';
import type { Span } from './statements';

/** One sentence of a memory or a plan. */
export interface Statement {
  text: string;
  /** Where it starts in the whole text. */
  offset: number;
  kind: MemoryKind;
  scope: Scope | null;
}

export interface Clash {
  severity: Severity;
  kind: ConflictKind;
  confidence: number;
  explanation: string;
  /** The clashing words in each whole text, in the order that the statements were given. */
  spans: [Span, Span];
}

/** The judge: the log odds of a contradiction, reading the two in this order. */
export type Odds = (first: string, second: string) => Promise<number>;

/** Which pairs are worth the judge's time: each statement's nearest, down to this cosine. */
export const CANDIDATES = { nearest: 5, leastCosine: 0.4 } as const;

const THRESHOLD = 0.9;
/** For one sentence with a negation, a number or a name changed, the words are evidence too. */
const MINIMAL_PAIR_THRESHOLD = 0.5;
/** Below this, the other order hardly ever lifts a pair over the threshold. */
const CLEARLY_COMPATIBLE = -2;

/** The verdict is the same in either order. */
export async function compareStatements(a: Statement, b: Statement, odds: Odds): Promise<Clash | undefined> {
  if (a.text === b.text || scopesDiffer(a.scope, b.scope)) return undefined;

  const swapped = a.text > b.text;
  const [first, second] = swapped ? [b, a] : [a, b];
  const forward = await odds(first.text, second.text);
  if (forward < CLEARLY_COMPATIBLE) return undefined;
  const confidence = 1 / (1 + Math.exp(-(forward + (await odds(second.text, first.text))) / 2));

  const difference = differenceOf(first.text, second.text);
  if (!(confidence >= (difference.minimal ? MINIMAL_PAIR_THRESHOLD : THRESHOLD))) return undefined;

  const kind = kindOf(difference);
  const changed = difference.minimal ? [difference.onlyA, difference.onlyB] : [];
  const [wordsA, wordsB] = (swapped ? changed.reverse() : changed).map(spanOf);
  return {
    severity: severityOf([a, b], kind),
    kind,
    confidence: Math.round(confidence * 1000) / 1000,
    explanation: explain(kind, wordsA && wordsB ? [a.text.slice(...wordsA), b.text.slice(...wordsB)] : []),
    spans: [withinWholeText(a, wordsA), withinWholeText(b, wordsB)],
  };
}

export function worstFirst(one: Clash, other: Clash): number {
  return (
    SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) || other.confidence - one.confidence
  );
}

/** A part that only one side names covers the other's too. */
function scopesDiffer(one: Scope | null, other: Scope | null): boolean {
  return (['service', 'environment', 'branch'] as const).some((part) => {
    const [mine, theirs] = [one?.[part]?.toLowerCase(), other?.[part]?.toLowerCase()];
    return mine !== undefined && theirs !== undefined && mine !== theirs;
  });
}

function withinWholeText({ text, offset }: Statement, [start, end]: Span = [0, text.length]): Span {
  return [offset + start, offset + end];
}

function spanOf(words: Word[]): Span | undefined {
  const [first, last] = [words[0], words.at(-1)];
  return first && last && [first.span[0], last.span[1]];
}
