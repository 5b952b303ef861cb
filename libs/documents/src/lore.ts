// All that documents hold for a pool: what is in force, and around it history, context and what was turned down.
import { isAgentFile, isHandoff } from './agent-files';
import { asidesIn, choiceIn, titled, turnedDown, weighed } from './asides';
import { isoDate, writtenDate } from './dates';
import { lineAt, type Entry, type Notice } from './entry';
import * as labels from './labels';
import { metadataOf } from './metadata';
import { isObligation, isTerseBan } from './obligations';
import { isAboutOptions, optionsIn } from './options';
import { gathered } from './plain-text';
import { parseDocument } from './read-document';
import { headingOf, type Section } from './sections';
import { isInForce } from './status';
import { retiredRecords, type Document, type Successor } from './supersession';
import { isImperative } from './words';

export interface Lore extends Pick<Entry, 'id' | 'text' | 'scope' | 'asOf' | 'appliesTo'> {
  line: number;
  title: string | undefined;
  kind: Entry['kind'] | 'background';
  rejected?: boolean;
  /** It is of a record that is no longer in force. */
  superseded?: { by?: { path: string; line?: number } };
}

export interface DocumentLore {
  lore: Lore[];
  notices: Notice[];
  hasFrontMatter: boolean;
}

const UNDECIDED = 'Left out: by its status this record is not decided yet.';

type Held = Document['records'][number];

/** The documents may supersede each other. A path gives the format, and is not opened. */
export function loreOf(texts: { path: string; text: string }[]): DocumentLore[] {
  const documents = texts.map(({ path, text }) => parseDocument(path, text));
  const retired = retiredRecords(documents);
  const held = new Map(
    documents.flatMap(({ records }) => records.map((each) => [each.record, each] as const)),
  );
  const placeOf = (successor: Successor): { path: string; line?: number } | undefined => {
    if (typeof successor !== 'object') return successor === undefined ? undefined : { path: successor };
    const own = held.get(successor);
    return { path: successor.path, line: own && decisionOf(own)[0]?.line };
  };

  return documents.map((document, index) => {
    const { entries, records, notices, prose } = document;
    const inRecords = new Set(records.flatMap((each) => each.entries));
    const loose = looseLore(
      texts[index]?.path ?? '',
      document,
      entries.filter((entry) => !inRecords.has(entry)),
    );
    const decided = records.flatMap((each) => {
      const lore = recordLore(each, retired.has(each.record));
      if (!retired.has(each.record)) return lore;
      const superseded = { by: placeOf(retired.get(each.record)) };
      return lore.map((one) => ({ ...one, superseded }));
    });
    const undecided = records.flatMap(({ record, section }): Notice[] =>
      ['proposed', 'unfinished'].includes(record.status ?? '') && !retired.has(record)
        ? [
            {
              path: record.path,
              line: section.heading && lineAt(section.heading, 0),
              level: 'notice',
              message: UNDECIDED,
            },
          ]
        : [],
    );
    return {
      lore: [...loose, ...decided],
      notices: [...notices, ...undecided],
      hasFrontMatter: (prose?.fields.length ?? 0) > 0,
    };
  });
}

function fromEntry(entry: Entry): Lore {
  const { id, text, kind, scope, asOf, appliesTo, heading } = entry;
  return { id, text, kind, scope, asOf, appliesTo, line: lineAt(entry, 0), title: heading };
}

/** What stands outside any record. */
function looseLore(path: string, { prose, records }: Document, entries: Entry[]): Lore[] {
  if (prose === undefined || prose.isTemplate) return entries.map(fromEntry);
  const { root, fields } = prose;
  const named = (name: string): string | undefined =>
    fields.find(({ key }) => key === name)?.value.slice(0, 120);
  const title = headingOf(root) || named('title') || named('description');
  const stated = metadataOf(root, fields).facts.filter(
    ({ key }) => labels.isDate(key) || /^(?:last )?(?:updated|modified)$|^as of$/.test(key),
  );
  const asOf = stated
    .map(({ value }) => isoDate(value) ?? writtenDate(value))
    .find((date) => date !== undefined);
  const kindOf = (text: string): Lore['kind'] => {
    if (isHandoff(path, title ?? '')) return 'note';
    return isObligation(text) || (isAgentFile(path) && (isImperative(text) || isTerseBan(text)))
      ? 'rule'
      : 'note';
  };

  const recorded = new Set(records.map(({ section }) => section));
  const losersUnder = (section: Section, above: string | undefined): Lore[] => {
    const heading = headingOf(section);
    if (recorded.has(section)) return [];
    // Outside a record, "Alternatives" may as well be a manual's list of other ways.
    if (
      /rejected|considered|ruled out|tried|not chosen|discarded|abandoned/i.test(heading) &&
      isAboutOptions(heading)
    )
      return weighed(optionsIn(section), '', titled(title, above), asOf);
    return section.children.flatMap((child) => losersUnder(child, heading));
  };
  return [
    ...entries.map((entry) => ({
      ...fromEntry(entry),
      title: titled(title, entry.heading),
      kind: kindOf(entry.text),
      asOf,
    })),
    ...losersUnder(root, undefined),
  ];
}

function recordLore(held: Held, isRetired: boolean): Lore[] {
  const { record, section } = held;
  const { status, title, date } = record;
  if (!isInForce(status) && status !== 'rejected' && !isRetired) return [];
  const { options, background } = asidesIn(section, record);
  const decision = decisionOf(held);
  if (status !== 'rejected')
    return [
      ...decision,
      ...weighed(options, choiceIn(section) ?? decision[0]?.text ?? '', title, date),
      ...background,
    ];

  const line = decision[0]?.line ?? 1;
  const reasons = metadataOf(section, []).statuses.flatMap(({ values }) =>
    values.filter((value) => /\S+ \S+ \S/.test(value)),
  );
  const said = [`Rejected proposal: ${title ?? ''}`.trim(), ...reasons, ...decision.map(({ text }) => text)];
  const parts = gathered(said.map((text) => ({ text, line })));
  return [
    ...parts.map((part, index) =>
      turnedDown(index === 0 ? part : { ...part, text: `Rejected proposal: ${part.text}` }, title, date),
    ),
    ...[
      ...background,
      ...weighed(
        options.map((option) => ({ ...option, isLoser: false })),
        '',
        title,
        date,
      ),
    ].map((lore) => ({ ...lore, rejected: true })),
  ];
}

/** What stands under Decision comes first. */
function decisionOf({ section, stated }: Held): Lore[] {
  const heading = section.children.find((child) => labels.isDecision(headingOf(child)))?.heading;
  const from = heading ? lineAt(heading, 0) : 0;
  const lore = stated().map(fromEntry);
  return [...lore.filter(({ line }) => line >= from), ...lore.filter(({ line }) => line < from)];
}
