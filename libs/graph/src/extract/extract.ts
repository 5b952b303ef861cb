import type { EntityType, Stance } from '@lorepool/contract';
import { splitSentences, type Span } from '@lorepool/detect';
import { normalPath } from '@lorepool/search';
import type { Part } from '../english/phrases';
import { keyOf, LONGEST_NAME } from '../keys';
import { readSentence } from './sentence';
import { fieldsOf, subjectOf, type Extractable, type Field } from './structure';

export interface Mention {
  /** The same for every spelling. */
  key: string;
  name: string;
  type: EntityType;
  /** The memory is about it, and does not only use the word. */
  isSalient: boolean;
  /** Null if it is named outside the text, as by a tag. */
  span: Span | null;
}

/** Between two keys. The type `alias` says that `to` is another name for `from`. */
export interface Statement {
  from: string;
  type: string;
  to: string;
  stance: Stance;
  /** Its sentence. */
  span: Span;
}

export interface Extraction {
  mentions: Mention[];
  relations: Statement[];
}

const MOST_MENTIONS = 1500;
const MOST_RELATIONS = 300;
const DEEPEST_FOLDER = 8;

/** Code blocks, addresses and the targets of links. */
const NOT_PROSE =
  /^ {0,3}```[^]*?(?:^ {0,3}```|$(?![^]))|(?<=\])\([^()\s]{1,500}\)|\b[a-z]{2,10}:\/\/[^\s)`]+/gm;
const REJECTED =
  /^\W*(?:rejected|declined|discarded|ruled out)\b[^:.]{0,30}:|\b(?:was|were) (?:rejected|ruled out|turned down)\b/i;

/** Pure, and linear in the length of the text. */
export function extract(memory: Extractable): Extraction {
  const prose = memory.text
    .replace(NOT_PROSE, (found) => found.replace(/[^\n]/g, ' '))
    // Its last stop would end the sentence.
    .replace(/\ba\.k\.a\.?/gi, (found) => 'aka'.padEnd(found.length));
  const [fields, subject] = [fieldsOf(memory), subjectOf(memory)];
  const service = partsFor(fields.find(({ name }) => name === memory.scope?.service));
  const mentions = fields.map((field) => mentionOf({ ...field, span: null }, field.isSalient));
  const relations = new Map<string, Statement>();

  let topic = partsFor(subject);
  for (const span of splitSentences(prose)) {
    const sentence = prose.slice(...span);
    // A commit's subject only looks like a relation: "fix writes to cache".
    const standsAlone = sentence === prose.trim() && memory.kind !== 'commit';
    const reading = readSentence(sentence, span[0], { topic, service, standsAlone });
    topic = subject ? partsFor(subject) : reading.topic;
    mentions.push(
      ...reading.salient.map((named) => mentionOf(named, true)),
      ...reading.passing.map((named) => mentionOf(named, false)),
    );
    const isRejected = memory.rejected === true || REJECTED.test(sentence);
    for (const { type, isDenied, ...ends } of reading.links) {
      const [from, to] = [keyOf(ends.from.name), keyOf(ends.to.name)];
      if (from === to || (isRejected && (isDenied || type === 'alias'))) continue;
      const stance = isRejected ? 'rejected' : isDenied ? 'denied' : 'stated';
      const id = [from, type, to, stance].join(' ');
      if (!relations.has(id)) relations.set(id, { from, type, to, stance, span });
    }
  }
  if (memory.title && !subject && memory.kind !== 'commit') {
    // The headings after a document's title, such as "Context", are its structure and name nothing.
    const [title = ''] = memory.title.split(' > ');
    const { salient, passing } = readSentence(title, 0, { topic: [], service: [] });
    mentions.push(
      ...[...salient, ...passing].map((named) =>
        mentionOf({ ...named, span: null }, salient.includes(named)),
      ),
    );
  }

  const kept = merged([...mentions, ...mentions.flatMap(placesOf)]);
  const keys = new Set(kept.map(({ key }) => key));
  const between = [...relations.values()].filter(({ from, to }) => keys.has(from) && keys.has(to));
  return { mentions: kept, relations: between.slice(0, MOST_RELATIONS) };
}

function partsFor(field: Field | undefined): Part[] {
  return field ? [{ tag: 'NP', word: field.name, named: { ...field, span: [0, 0] } }] : [];
}

function mentionOf({ name, type, span }: Omit<Mention, 'key' | 'isSalient'>, isSalient: boolean): Mention {
  return { key: keyOf(name), name, type, isSalient, span: span?.[1] ? span : null };
}

/** So that a file is found by its name alone, and by each folder that it is in. */
function placesOf({ name, type, span }: Mention): Mention[] {
  const parts = type === 'file' ? normalPath(name.slice(0, LONGEST_NAME)).split('/') : [];
  const folders = parts.slice(1, DEEPEST_FOLDER).map((_, index) => parts.slice(0, index + 1).join('/'));
  const file = parts.length > 1 ? parts.slice(-1).filter((last) => last.includes('.')) : [];
  return [...file, ...folders].map((place) => mentionOf({ name: place, type, span }, false));
}

const weightOf = (type: EntityType): number => ['name', 'topic'].indexOf(type);

/** One for each spelling, with the most telling type that it was given. */
function merged(mentions: Mention[]): Mention[] {
  const byName = new Map<string, Mention>();
  for (const mention of mentions) {
    if (mention.key === '' || Math.max(mention.name.length, mention.key.length) > LONGEST_NAME) continue;
    const first = byName.get(mention.name) ?? mention;
    byName.set(mention.name, {
      ...first,
      type: weightOf(mention.type) < weightOf(first.type) ? mention.type : first.type,
      isSalient: first.isSalient || mention.isSalient,
      span: first.span ?? mention.span,
    });
  }
  const rank = ({ isSalient, type }: Mention): number => (isSalient ? 0 : type === 'file' ? 1 : 2);
  return [...byName.values()].sort((one, other) => rank(one) - rank(other)).slice(0, MOST_MENTIONS);
}
