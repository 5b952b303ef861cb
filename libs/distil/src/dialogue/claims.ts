import type { StatedKind } from '@lorepool/contract/light';
import { FIRM_ACTS } from '../acts/acts';
import { classify } from '../acts/classify';
import { isOpenQuestion } from '../prose/sentences';
import { firmness, isQuestion, likeliest, type Remark, type Voice } from './remarks';

/** A sentence that settles something, with the sentences around it that it needs. */
export interface Claim {
  anchor: Remark;
  parts: string[];
  kind: StatedKind;
  certainty: number;
}

/** Low, as a lost decision costs more than a draft to discard. */
const LEAST_FIRMNESS = 0.25;
const ROOM_FOR_REASONS = 420;
const POINTS_BACK =
  /^(?:it|its|that|this|they|those|these|otherwise|which|because|so|hence|therefore|then|instead)\b|\b(?:do|use|try|keep|drop|leave|skip|make|touch|revert(?:ed)?) (?:it|that|them|those)\b/i;
const NEW_POINT = /^(?:also|separately|another thing|one more thing|by the way|btw)\b/i;
const GIVES_REASON = /\b(?:because|since|so that|otherwise)\b/i;

/** `prompt` is the last thing that the other side said. */
export function claimsIn(remarks: Remark[], voice: Voice, used: Set<Remark>, prompt?: Remark): Claim[] {
  const claims: Claim[] = [];
  for (const anchor of remarks) {
    if (used.has(anchor) || !settles(anchor, voice)) continue;
    const parts = withReasons(anchor, remarks, used);
    if (parts.every(({ words }) => words.size === 0)) continue;
    const isAnswer = parts[0] === remarks[0] && prompt && isQuestion(prompt) && isOpenQuestion(prompt.text);
    if (isAnswer && prompt.odds.proposal > 0.3 && leans(anchor, 4)) parts.unshift(prompt);
    claims.push({
      anchor,
      parts: parts.map(({ text }) => text),
      kind: kindOf(anchor),
      certainty: firmness(anchor),
    });
  }
  return claims;
}

function settles(remark: Remark, voice: Voice): boolean {
  // A list's lead-in says nothing alone, unless it is the verdict that the list explains.
  const isLeadIn = remark.text.endsWith(':') && (remark.odds.gotcha < 0.5 || remark.words.size < 4);
  if (isQuestion(remark) || isLeadIn) return false;
  // An agent's proposal waits for its answer.
  if (voice === 'agent' && remark.odds.proposal > firmness(remark)) return false;
  const retraction = namesSuccessor(remark) ? remark.odds.retract : 0;
  return firmness(remark) + retraction >= LEAST_FIRMNESS;
}

/** A retraction says what holds instead if it is long, or goes on after its opening: "Change of plan: we use X". */
function namesSuccessor({ text, words }: Remark): boolean {
  const rest = /[:,] (.+)/.exec(text)?.[1];
  return words.size >= 3 || (rest !== undefined && firmness({ odds: classify(rest, 'user') }) > 0.5);
}

export function kindOf({ odds }: Remark): StatedKind {
  const act = likeliest(odds, FIRM_ACTS);
  return (act === 'rule' || act === 'gotcha') && odds[act] > 0.25 ? act : 'decision';
}

/** Whether it needs what came before it. */
function leans({ said, text, gist }: Remark, leastWords: number): boolean {
  return POINTS_BACK.test(said) || POINTS_BACK.test(text) || gist.size < leastWords;
}

/** Marks the sentences that it takes as `used`. */
export function withReasons(anchor: Remark, remarks: Remark[], used: Set<Remark>): Remark[] {
  const index = remarks.indexOf(anchor);
  const parts = [anchor];
  const canTake = (remark: Remark | undefined): remark is Remark =>
    remark !== undefined &&
    !used.has(remark) &&
    !isQuestion(remark) &&
    !remark.text.endsWith(':') &&
    (remark.passage === anchor.passage || remark.section === 'reason') &&
    [...parts, remark].reduce((length, { text }) => length + text.length, 0) <= ROOM_FOR_REASONS;

  const before = remarks[index - 1];
  const isGround = canTake(before) && before.words.size > 1 && informs(before) > 0.5;
  // "I tried X. It was slower": the verdict needs the attempt, which reads as a report of work.
  const isAttempt =
    canTake(before) && before.words.size > 1 && anchor.odds.gotcha > 0.4 && before.odds.progress > 0.4;
  if ((isGround || isAttempt) && leans(anchor, 2)) parts.unshift(before);
  for (const after of remarks.slice(index + 1, index + 3)) {
    if (!canTake(after) || !explains(after, parts)) break;
    parts.push(after);
  }
  if (isGround && parts.length === 1 && before.odds.reason > 0.3) parts.unshift(before);
  for (const part of parts) used.add(part);
  return parts;
}

/** The probability that it says how things are, and is no order, report of work or small talk. */
function informs(remark: Remark): number {
  return remark.odds.reason + remark.odds.finding + firmness(remark);
}

function explains(remark: Remark, parts: Remark[]): boolean {
  const { odds, text } = remark;
  if (NEW_POINT.test(remark.said)) return false;
  if (odds.reason > 0.4 || (POINTS_BACK.test(text) && informs(remark) > 0.6)) return true;
  // Whatever follows a bare decision is its reason, unless it is plainly something else.
  const isBare = parts.length === 1 && !parts.some(({ said }) => GIVES_REASON.test(said));
  return isBare && odds.decision + odds.rule < 0.5 && informs(remark) > 0.5;
}
