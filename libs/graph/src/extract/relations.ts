// A wrong relation is worse than a missing one, so whatever is unclear states nothing.
import type { EntityType } from '@lorepool/contract';
import type { Named } from '../english/names';
import type { Part } from '../english/phrases';
import { isKnown } from '../english/tagger';
import { isVerbal, type Clause } from './clauses';
import { framesOf, isPast, isThirdPerson, type Frame } from './frames';

export interface Link {
  from: Named;
  type: string;
  to: Named;
  isDenied: boolean;
}

type Slots = Record<string, Part[]>;

/** What happened once still holds. */
const LASTING = /^(?:replaces|chosen_over|alias)$/;
/** "Call Ana" orders no service to call anything, and "we own it" is not said by one. */
const SAID_FOR_A_SERVICE = /^(?:uses|depends_on|runs_on)$/;
const ENDS_CLAUSE = /^(?:[.,;:!()—–]|because|so|since|and|but|or|anymore|again)$/;
const LONGEST_LIST = 12;

/** `service` is whom "we" speaks for. */
export function linksOf(all: Part[], stated: Clause, service: Part[]): Link[] {
  const [parts, clause] = ownerFirst(all, stated);
  const verb = parts[clause.at];
  if (verb === undefined || clause.mood === 'unsure') return [];
  const isDenied = clause.mood === 'denied';

  const read = (frame: Frame): Link[] => {
    const { type, subject } = frame;
    if (frame.isPassive !== clause.isPassive || (subject === 'we' && clause.subjects !== 'we')) return [];
    if (LASTING.test(type) ? isDenied : clause.isPast) return [];
    const filled = fill(frame, parts, clause.at + 1, isDenied);
    if (filled === undefined || (isDenied && isQualified(parts, filled.end))) return [];

    const speaksFor = SAID_FOR_A_SERVICE.test(type) || isDenied ? service : [];
    const subjects = clause.subjects === 'we' ? speaksFor : clause.subjects;
    const slots: Slots = { ...filled.slots, [subject]: subjects };
    const { X: froms = [], Y: tos = [] } = slots;
    return froms.flatMap((from) =>
      tos.flatMap((to) => {
        if (!from.named || !to.named || !holds(from, type, to) || (subject === 'we' && !isEntity(from)))
          return [];
        // Written in Go, it uses Go. Written in a file, it is there.
        const isPlace = subject === 'X' && clause.isPassive && type === 'uses' && to.named.type === 'file';
        const ends = { from: typed(from, from.named, type, 0), to: typed(to, to.named, type, 1) };
        return [
          { ...ends, type: isPlace && parts[clause.at + 1]?.word === 'in' ? 'defined_in' : type, isDenied },
        ];
      }),
    );
  };
  const readings = framesOf(verb.word).map(read);
  // "Reads A from B" is not also "reads A".
  const links = readings
    .filter((one) => one === readings.find(([other]) => other?.type === one[0]?.type))
    .flat();
  return links.length > 0 ? links : openFrames(parts, clause).flatMap(read);
}

/** "The owner of X is Ana" as "Ana owns X". */
function ownerFirst(parts: Part[], clause: Clause): [Part[], Clause] {
  const [role, link, owned, verb, owner] = parts;
  const says = [role, link, verb].map((part) => part?.word).join(' ');
  if (clause.at !== 3 || !owned || !owner || !/^(?:owner|maintainer) of is$/.test(says))
    return [parts, clause];
  return [[owner, { tag: 'VERB', word: 'owns' }, owned], { ...clause, at: 1, subjects: [owner] }];
}

/** Any verb will do where a sentence holds only it and two names: "Ana reports to Bo". */
function openFrames(parts: Part[], { at, isPassive }: Clause): Frame[] {
  const words = parts.filter(({ word }) => word !== '.');
  const [from, to, between] = [words[0], words.at(-1), words.slice(1, -1)];
  const isName = (part?: Part): boolean => part?.named !== undefined && part.named.type !== 'topic';
  const isShort =
    between.length === 1 || (between.length === 2 && /^(?:ADP|PART)$/.test(between[1]?.tag ?? ''));
  const verb = between[0];
  if (at !== 1 || isPassive || !isShort || !isName(from) || !isName(to)) return [];
  if (verb?.tag !== 'VERB' || !isThirdPerson(verb.word) || !/^[a-z]{4,20}$/.test(verb.word)) return [];
  const steps = [...between.slice(1).map(({ word }) => word), 'Y'].map((word) => ({
    choices: [word],
    isOptional: false,
  }));
  return [{ type: between.map(({ word }) => word).join('_'), subject: 'X', isPassive, steps }];
}

function fill(
  { steps }: Frame,
  parts: Part[],
  start: number,
  isDenied: boolean,
): { slots: Slots; end: number } | undefined {
  const slots: Slots = {};
  let at = start;
  for (const { choices, isOptional } of steps) {
    const [slot = ''] = choices;
    const isFiller = (part?: Part): boolean =>
      (part?.tag === 'ADV' || part?.word === 'only') &&
      !/^(?:not|never)$/.test(part.word) &&
      !choices.includes(part.word);
    while (isFiller(parts[at])) at++;
    if (/^[XY_]$/.test(slot)) {
      const list = listAt(parts, at, isDenied, slot === '_');
      if (list.items.length === 0 && !isOptional) return undefined;
      if (list.items.some(({ determiner }) => determiner === 'no')) return undefined;
      [slots[slot], at] = [list.items, list.end];
    } else if (choices.includes(parts[at]?.word ?? '')) at++;
    else if (!isOptional) return undefined;
  }
  return { slots, end: at };
}

/** "A", "A, B and C", or "A for this and B for that". */
function listAt(
  parts: Part[],
  start: number,
  isDenied: boolean,
  takesAny: boolean,
): { items: Part[]; end: number } {
  const wordAt = (at: number): string => parts[at]?.word ?? '';
  // A phrase before a verb is that verb's subject: "API calls to X are slow".
  const isItem = (at: number): boolean =>
    parts[at]?.tag === 'NP' &&
    wordAt(at + 1) !== 'of' &&
    !startsPredicate(parts, at + 1) &&
    (at === start || takesAny || (isLikeFirst(parts[at], parts[start]) && wordAt(at + 1) !== 'instead'));
  if (!isItem(start)) return { items: [], end: start };

  const seen = [parts[start] as Part];
  let list = { items: [...seen], end: start + 1 };
  for (let at = start + 1; seen.length < LONGEST_LIST; at++) {
    const purpose = !isDenied && /^(?:for|as)$/.test(wordAt(at)) ? wordAt(at) : undefined;
    if (purpose) at += 2;
    const hasComma = wordAt(at) === ',';
    if (hasComma) at++;
    const joiner = /^(?:and|or|nor)$/.test(wordAt(at)) ? wordAt(at++) : undefined;
    // "On A and on B".
    if (joiner && parts[at]?.tag === 'ADP' && wordAt(at) === wordAt(start - 1)) at++;
    if ((!hasComma && !joiner) || !isItem(at) || (purpose && wordAt(at + 1) !== purpose)) break;
    seen.push(parts[at] as Part);
    if (joiner === 'or' && !isDenied) return { items: [], end: start };
    if (joiner) list = { items: [...seen], end: at + 1 };
  }
  return list;
}

function isLikeFirst(part: Part | undefined, first: Part | undefined): boolean {
  return part !== undefined && (isEntity(part) || (isCoined(part) && first?.determiner === undefined));
}

function startsPredicate(parts: Part[], at: number): boolean {
  const part = parts[at]?.tag === 'ADV' ? parts[at + 1] : parts[at];
  return (
    part !== undefined &&
    isVerbal(part) &&
    (part.tag === 'AUX' || !(isPast(part.word) || part.word.endsWith('ing')))
  );
}

/** "Never calls it without a timeout" does not say that it never calls it. */
function isQualified(parts: Part[], end: number): boolean {
  const rest = parts
    .slice(end, end + 5)
    .filter(({ word }) => !/^(?:directly|itself|at|all|ever|either)$/.test(word));
  const [next, after] = rest.map(({ word }) => word);
  if (next === undefined) return false;
  return !ENDS_CLAUSE.test(next) || /^(?:except|unless|without|apart|other|if|when)$/.test(after ?? '');
}

const isEntity = ({ named }: Part): boolean => named !== undefined && named.type !== 'topic';

const isOneWord = ({ determiner, named, word }: Part): boolean =>
  determiner === undefined && named?.name.toLowerCase() === word && !word.endsWith('ing');

/** As a tool's name is: one word with no article, that no dictionary has. */
const isCoined = (part: Part): boolean =>
  isOneWord(part) && !isKnown(part.word) && !isKnown(part.word.replace(/s$/, ''));

/** Named, or as good as: "the ledger". */
function isParticular(part: Part): boolean {
  if (/^an?$/.test(part.determiner ?? '')) return /\p{Lu}/u.test(part.named?.name ?? '') && isEntity(part);
  return isEntity(part) || isCoined(part) || /^(?:the|our)$/.test(part.determiner ?? '');
}

/** Whether the two ends are definite enough for the relation to say something. */
function holds(from: Part, type: string, to: Part): boolean {
  if (from.isVague || to.isVague || /^(?:this|these|those|its|their)$/.test(from.determiner ?? ''))
    return false;
  const isNamed = (part: Part): boolean => isEntity(part) || isCoined(part);
  switch (type) {
    case 'alias':
      return [from, to].every(isParticular) && [from, to].some(isNamed);
    case 'replaces':
    case 'chosen_over':
      return [from, to].every((end) => isEntity(end) || isOneWord(end)) && [from, to].some(isNamed);
    // What is owned or configured is often a plain topic: "Ana owns billing".
    case 'owns':
      return isEntity(from);
    case 'configures':
      return isEntity(from) && (from.named?.type === 'file' || isParticular(to));
    case 'calls':
    case 'reads_from':
    case 'writes_to':
      return isParticular(to) && (isEntity(to) || isParticular(from));
    case 'depends_on':
    case 'sends_to':
      return isParticular(to) && (isEntity(to) || isEntity(from));
    default:
      return isParticular(to) && isNamed(to);
  }
}

/** What each end of a relation most likely is, where its name does not tell. */
const ROLES = new Map<string, [EntityType?, EntityType?]>([
  ['calls', ['service', 'service']],
  ['writes_to', ['service', 'store']],
  ['reads_from', ['service']],
  ['sends_to', ['service']],
  ['stored_in', [undefined, 'store']],
]);

function typed(part: Part, named: Named, type: string, end: 0 | 1): Named {
  const role = ROLES.get(type)?.[end];
  if (named.type === 'topic' && isCoined(part))
    return { ...named, type: role ?? (end === 1 && /^(?:uses|depends_on)$/.test(type) ? 'library' : 'name') };
  if (named.type === 'topic')
    return role === 'service' && end === 0 && isParticular(part) ? { ...named, type: role } : named;
  if (named.type !== 'name') return named;
  const isOwner = type === 'owns' && end === 0 && /^\p{Lu}\p{Ll}+(?:[ _]\p{Lu}\p{Ll}+)?$/u.test(named.name);
  return { ...named, type: isOwner ? 'person' : (role ?? 'name') };
}
