// Who does what in a sentence, and whether it is said to be so.
import type { Part } from '../english/phrases';
import { isPast, isThirdPerson } from './frames';

export interface Clause {
  /** Where its verb is. */
  at: number;
  /** Empty if unclear. `we` is also for an order. */
  subjects: Part[] | 'we';
  isPassive: boolean;
  isPast: boolean;
  mood: 'stated' | 'denied' | 'unsure';
}

/** Up to here nothing is asserted. */
const SUPPOSES =
  /^(?:if|unless|whether|suppose|assum\w+|imagine|consider\w*|propos\w+|suggest\w*|idea|option|alternative|plan|todo|question|example|ideally|say|says|said|claims?|check|verify|false|myth|wrong|bad|nor|neither|avoid|until)$/;
const LETTERED_OPTION = /^(?:option|alternative|plan|proposal) \p{L}$/iu;
const OPENS =
  /^(?:[,;:(—–|]|and|but|so|because|since|while|whereas|although|though|as|only|both|also|now|today|currently)$/;
const JOINS = /^(?:,|and|but|or|then)$/;
const REPORTS = /^(?:decided|agreed|confirmed|note|remember|means)$/;
const FORMERLY = /^(?:previously|formerly|originally|once|initially|historically)$/;

export const isVerbal = (part?: Part): boolean => part?.tag === 'VERB' || part?.tag === 'AUX';
const isHelper = (part?: Part): boolean =>
  part !== undefined &&
  (/^(?:AUX|ADV)$/.test(part.tag) || /^(?:do|does|did|has|have|had|only)$/.test(part.word));
const isBe = ({ word }: Part): boolean => /^(?:am|is|are|was|were|be|been|being|gets?)$/.test(word);

/** `topic` is whom a sentence is about if it starts with "It" or with no subject. */
export function clausesOf(parts: Part[], topic: Part[]): Clause[] {
  const clauses: Clause[] = [];
  const supposedFrom = parts.findIndex(({ word, named }) =>
    named && named.type !== 'topic' ? LETTERED_OPTION.test(named.name) : SUPPOSES.test(word),
  );
  /** A subject whose verb is still to come, after a relative clause. */
  let waiting: Part[] = [];
  let floor = 0;

  for (const [at, verb] of parts.entries()) {
    if (!isMainVerb(parts, at)) continue;
    let start = at;
    while (start > floor && isHelper(parts[start - 1])) start--;
    const [before, last] = [parts[start - 1], clauses.at(-1)];
    const clause: Clause = { at, subjects: [], ...readGroup(parts.slice(start, at), verb, parts[start - 2]) };
    const describesLast = last !== undefined && isBe(parts[last.at] as Part) && last.at === start - 2;
    floor = at + 1;

    if (start === at && verb.word.endsWith('ing')) {
      // No verb of its own clause.
    } else if (start === at && describesLast && isPast(verb.word)) {
      // "It is an app built with …"
      Object.assign(clause, { ...last, at, isPassive: true });
    } else if (before === undefined || /^[:;—]$/.test(before.word)) {
      const label = before?.word === ':' && start === 2 ? parts.slice(0, 1) : [];
      const isOrder =
        !isThirdPerson(verb.word) && !isThirdPerson(parts[start]?.word ?? '') && !clause.isPassive;
      clause.subjects = isOrder ? 'we' : before === undefined ? topic : label;
    } else if (/^(?:which|who|that)$/.test(before.word)) {
      const noun = start - (parts[start - 2]?.word === ',' ? 3 : 2);
      if (last && isBe(parts[last.at] as Part) && last.at === noun - 1) clause.subjects = last.subjects;
      else if (before.word !== 'that' && parts[noun]?.tag === 'NP' && parts[noun - 1]?.word !== 'of')
        clause.subjects = [parts[noun]];
      waiting = subjectsEndingAt(parts, noun, last);
    } else if (before.word === ',' && waiting.length > 0) {
      [clause.subjects, waiting] = [waiting, []];
    } else if (JOINS.test(before.word) && last) {
      inherit(clause, last, {
        verb,
        lastVerb: parts[last.at] as Part,
        joiner: before.word,
        isBare: start === at,
      });
    } else if (before.word === 'we') {
      clause.subjects = 'we';
    } else if (before.word === 'it') {
      if (start === 1) clause.subjects = topic;
      else if (
        last &&
        /^[;—]$/.test(parts[start - 2]?.word ?? '') &&
        clauses.length === 1 &&
        last.mood === 'denied'
      )
        clause.subjects = last.subjects;
    } else {
      clause.subjects = subjectsEndingAt(parts, start - 1, last);
    }
    if (supposedFrom >= 0 && supposedFrom < at) clause.mood = 'unsure';
    clauses.push(clause);
  }
  return clauses;
}

function isMainVerb(parts: Part[], at: number): boolean {
  const part = parts[at] as Part;
  if (!isVerbal(part)) return false;
  if (!isHelper(part)) return true;
  let next = at + 1;
  while (parts[next]?.tag === 'ADV' || parts[next]?.word === 'only') next++;
  return !isVerbal(parts[next]);
}

function readGroup(helpers: Part[], verb: Part, beforeSubject?: Part): Omit<Clause, 'at' | 'subjects'> {
  const has = (words: RegExp): boolean => helpers.some(({ word }) => words.test(word));
  const isPassive = helpers.some(isBe) && !verb.word.endsWith('ing');
  const isDenied = has(/^(?:not|never)$/);
  const isUnsure =
    has(/^(?:might|could|would|rarely|hardly|seldom|yet|almost|soon|eventually|later|why|how|when|where)$/) ||
    (has(/^(?:may|can)$/) && !isDenied && !has(/^only$/) && beforeSubject?.word !== 'only') ||
    (isDenied && has(/^(?:always|necessarily)$/));
  const tensed = helpers.find(({ tag }) => tag !== 'ADV') ?? verb;
  return {
    isPassive,
    isPast: isPast(tensed.word) || (!isPassive && isPast(verb.word)) || has(FORMERLY),
    mood: isUnsure ? 'unsure' : isDenied ? 'denied' : 'stated',
  };
}

/** A second verb for the same subject: "reads A and writes B", "must not read A or write B". */
function inherit(
  clause: Clause,
  last: Clause,
  { verb, lastVerb, joiner, isBare }: { verb: Part; lastVerb: Part; joiner: string; isBare: boolean },
): void {
  const isFinite = isThirdPerson(verb.word) || !isBare;
  if (!isFinite && isThirdPerson(lastVerb.word)) return;
  clause.subjects = last.subjects;
  if (!isFinite) {
    clause.isPassive = last.isPassive && isPast(verb.word);
    if (clause.isPassive) clause.isPast = last.isPast;
  }
  if (last.mood === 'unsure' && !isFinite) clause.mood = 'unsure';
  else if (last.mood === 'denied' && joiner === 'or') clause.mood = 'denied';
  else if (joiner === 'or' || (last.mood === 'denied' && !isFinite)) clause.mood = 'unsure';
}

/** The noun phrases that end here, if they start a clause, and are not the object of some other word. */
function subjectsEndingAt(parts: Part[], end: number, last: Clause | undefined): Part[] {
  if (parts[end]?.tag !== 'NP') return [];
  let start = end;
  if (last === undefined) {
    // After a verb, "and" more often starts a clause than it joins its subjects.
    const step = parts[start - 2]?.word === ',' ? 3 : 2;
    if (parts[start - 1]?.word === 'and' && parts[start - step]?.tag === 'NP') start -= step;
    while (start < end && parts[start - 1]?.word === ',' && parts[start - 2]?.tag === 'NP') start -= 2;
  }
  const before = parts[start - 1];
  const starts =
    before === undefined ||
    // "Each night the worker …"
    (start === 1 && /^(?:each|every)$/.test(before.determiner ?? '')) ||
    (OPENS.test(before.word) && !(before.word === 'as' && last === undefined)) ||
    (before.word === 'that' && REPORTS.test(parts[start - 2]?.word ?? ''));
  return starts ? parts.slice(start, end + 1).filter(({ tag }) => tag === 'NP') : [];
}
