// All that documents hold for a pool: what is in force, and around it history, context and what was turned down.
import { isAgentFile, isHandoff } from './agent-files';
import { isoDate, writtenDate } from './dates';
import { lineAt, type Entry, type Notice } from './entry';
import * as labels from './labels';
import { metadataOf } from './metadata';
import { isObligation, isTerseBan } from './obligations';
import { isAboutOptions, listedOptions, losersAmong, merged, optionsIn, type Option } from './options';
import { gathered, piecesOf, piecesUnder, type Piece } from './plain-text';
import { parseDocument } from './read-document';
import type { DecisionRecord } from './records';
import { headingOf, type Section } from './sections';
import { isInForce } from './status';
import { retiredRecords, type Document, type Successor } from './supersession';
import { isImperative, labelIn } from './words';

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

const titled = (...parts: (string | undefined)[]): string | undefined =>
  [...new Set(parts.flatMap((part) => part?.split(' > ') ?? []).filter(Boolean))].join(' > ') || undefined;

function fromEntry(entry: Entry): Lore {
  const { id, text, kind, scope, asOf, appliesTo, heading } = entry;
  return { id, text, kind, scope, asOf, appliesTo, line: lineAt(entry, 0), title: heading };
}

function aside({ text, line }: Piece, title: string | undefined, asOf: Date | undefined): Lore {
  return { id: undefined, text, line, title, asOf, kind: 'background', scope: null, appliesTo: [] };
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

/** The decision's first words as they are written, with the number of the option if they give one. */
function choiceIn({ children }: Section): string | undefined {
  const decision = children.find((child) => labels.isDecision(headingOf(child)));
  const pieces = decision ? piecesOf(decision.blocks) : [];
  return (pieces.find(({ text }) => labels.saysChosen(text)) ?? pieces[0])?.text;
}

function asidesIn(
  section: Section,
  { title, date }: DecisionRecord,
): { options: Option[]; background: Lore[] } {
  const options: Option[] = [];
  const background: Lore[] = [];
  const keep = (pieces: Piece[], heading: string): void =>
    void background.push(
      ...gathered(pieces).map((piece) => aside(piece, titled(title, heading.replace(/:$/, '')), date)),
    );

  function visit({ blocks, children }: Section, isBackground: boolean): void {
    for (const [index, block] of isBackground ? [] : blocks.entries()) {
      const text = block.type === 'paragraph' ? block.passage.text : '';
      const label = labelIn(text) ?? '';
      const list = text.endsWith(':') ? blocks.slice(index + 1, index + 2) : [];
      const own = piecesOf([block]).map((piece) => ({
        ...piece,
        text: piece.text.slice(label.length + 1).trim(),
      }));
      if (labels.isOverLosers(label) || labels.isOverOptions(label)) {
        const isLoser = labels.isOverLosers(label);
        options.push(
          ...(list.length > 0
            ? listedOptions(list, isLoser)
            : own.map((piece) => ({ ...piece, reasons: [], isLoser, isProse: true }))),
        );
      } else if (labels.isNumberedOption(text)) options.push(...listedOptions([block], false));
      else if (labels.isBackground(label) && !labels.isPointer(label) && !labels.isAlsoSubject(label))
        keep(list.length > 0 ? piecesOf(list) : own, label);
    }
    for (const child of children) {
      const heading = headingOf(child);
      if (isAboutOptions(heading)) options.push(...optionsIn(child));
      else if (labels.isPointer(heading) || labels.isStatus(heading) || labels.isAlsoSubject(heading))
        continue;
      else if (
        labels.isDecision(heading) ||
        !(isBackground || labels.isBackground(heading) || labels.isWeighing(heading))
      )
        visit(child, false);
      else {
        const apart = child.children.filter(
          (each) => isAboutOptions(headingOf(each)) || labels.isDecision(headingOf(each)),
        );
        keep(
          piecesUnder({ ...child, children: child.children.filter((each) => !apart.includes(each)) }),
          heading,
        );
        visit({ ...child, children: apart }, true);
      }
    }
  }
  visit(section, false);
  return { options, background };
}

function weighed(
  listed: Option[],
  decision: string,
  title: string | undefined,
  date: Date | undefined,
): Lore[] {
  const options = merged(listed);
  const losers = losersAmong(options, decision);
  const rest = options.filter((option) => !losers.has(option));
  const isBareChoice = ({ reasons, isProse, text }: Option): boolean =>
    losers.size > 0 && reasons.length === 0 && (!isProse || text.endsWith(':'));
  return [
    ...[...losers].flatMap((option) =>
      gathered([option, ...option.reasons]).map((part, index) => {
        const name = index === 0 ? '' : `${option.text.slice(0, 100)}\n`;
        const subject = title === undefined ? '' : ` for "${title}"`;
        return turnedDown({ ...part, text: `Rejected option${subject}: ${name}${part.text}` }, title, date);
      }),
    ),
    ...gathered(
      rest
        .filter((option) => !isBareChoice(option))
        .flatMap((option) => [
          {
            ...option,
            text: option.isProse
              ? option.text
              : `Option: ${option.text}`.replace(/^Option: (?=option\b)/i, ''),
          },
          ...option.reasons,
        ]),
    ).map((piece) => aside(piece, titled(title, 'Options'), date)),
  ];
}

/** Its text says so too, for wherever it is shown without its flag. */
function turnedDown(piece: Piece, title: string | undefined, date: Date | undefined): Lore {
  return { ...aside(piece, titled(title, 'Rejected'), date), kind: 'decision', rejected: true };
}
