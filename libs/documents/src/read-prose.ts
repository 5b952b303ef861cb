import { parseBlocks, type Syntax } from './blocks';
import { withChosenOption } from './chosen-option';
import { sourceLines } from './decode-text';
import type { Entry, Notice } from './entry';
import { globsOf, splitFrontMatter, type Field } from './front-matter';
import { forceUnder, ruleIn } from './headings';
import * as labels from './labels';
import { obligationsIn } from './obligations';
import { recordIn, isSetAside, type DecisionRecord } from './records';
import { headingOf, outline, type Section } from './sections';
import { statementsIn, type Statement } from './statements';
import { isInForce, statusIn } from './status';
import type { Document } from './supersession';
import { isTemplate, withoutExamples } from './unasserted';
import { labelIn, wordCount } from './words';

interface Context {
  path: string;
  appliesTo: string[];
  records: Document['records'];
  record?: DecisionRecord;
  heading?: string;
  force?: string;
  isInDecision?: boolean;
}

const UNKNOWN_STATUS =
  'This status is not one that lorepool knows, so the record is read as in force. Start it with Accepted, Proposed, Rejected, Deprecated or Superseded.';
/** A line of a log starts with its date or version, or with what was done. */
const LOGGED = /^\W*(?:v?\d|(?:\w+ed|fix|feat|breaking(?: change)?)\b)|\b(?:now|no longer)\b/i;

/** Reads Markdown or plain text. Throws `Unreadable`. */
export function readProse(path: string, text: string, syntax: Syntax): Document {
  const { fields, body } = splitFrontMatter(sourceLines(text));
  const root = outline(parseBlocks(withoutExamples(body).join('\n'), syntax));
  const records: Document['records'] = [];
  const heading = fields.find(({ key }) => key === 'title')?.value;
  const context = { path, appliesTo: globsOf(fields), records, heading };
  const entries = isTemplate(path, headingOf(root)) ? [] : readSection(root, context, fields);
  const notices = records.flatMap(({ record: { unknownStatusAt: line } }): Notice[] =>
    line === undefined ? [] : [{ path, line, level: 'notice', message: UNKNOWN_STATUS }],
  );
  return {
    entries,
    notices,
    records,
    prose: { root, fields, isTemplate: isTemplate(path, headingOf(root)) },
  };
}

/** Outside a record, where the section may turn out to be one. */
function readSection(section: Section, context: Context, frontMatter?: Field[]): Entry[] {
  const record = recordIn(section, context.path, frontMatter);
  if (record) {
    const inside = { ...context, record, heading: record.title, force: undefined };
    const stated = (): Entry[] => [
      ...preambleOf(section, inside),
      ...section.children.flatMap((child) => readPart(child, inside)),
    ];
    const entries = isInForce(record.status) ? stated() : [];
    context.records.push({ record, entries, section, stated });
    return entries;
  }

  const title = headingOf(section);
  if (isSetAside(section, frontMatter)) return [];
  const inside = { ...context, heading: title || context.heading, force: forceUnder(title, context) };
  // The heading may be over the log, or over the rules for keeping it.
  if (labels.isChangelog(title))
    return obligationsOf(entriesIn(section, inside).filter(({ text }) => !LOGGED.test(text)));
  if (isLeftOut(title)) return [];
  const own = entriesIn(section, inside).filter(
    ({ text }) => !(labels.isStatus(title) && wordCount(text) < 6 && statusIn(text)),
  );
  return [
    ...headingRule(section, context),
    ...own,
    ...section.children.flatMap((child) => readSection(child, inside)),
  ];
}

/** Between a record's title and its first heading, any "Label: value" is about the record. */
function preambleOf(section: Section, context: Context): Entry[] {
  return entriesIn(section, context).filter(({ text }) => {
    const label = labelIn(text);
    const holdsRules = [labels.isDecision, labels.isProposal, labels.isConsequences];
    return label === undefined || holdsRules.some((is) => is(label)) || wordCount(text) > 10;
  });
}

/** A section inside a record. */
function readPart(section: Section, context: Context): Entry[] {
  const title = headingOf(section);
  const isOption = labels.isNumberedOption(title) && !labels.saysChosen(title);
  const isAbout = labels.isStatus(title) || labels.isMetadata(labelIn(title) ?? title);
  if (labels.isConsequences(title)) return readConsequences(section, context);
  const isBackground = labels.isBackground(title) && !(context.isInDecision && labels.isAlsoSubject(title));
  if (isOption || isAbout || isLeftOut(title) || isBackground) {
    // Heading levels slip, and a decision below Context is still the decision.
    const decisions = section.children.filter((child) => labels.isDecision(headingOf(child)));
    return isOption ? [] : decisions.flatMap((child) => readPart(child, context));
  }
  const isStock = labels.isDecision(title) || labels.isProposal(title) || labels.isStock(title);
  const heading = isStock ? context.heading : [context.record?.title, title].filter(Boolean).join(' > ');
  const isDecision = labels.isDecision(title);
  const isInDecision = isDecision || labels.isProposal(title) || context.isInDecision;
  const inside = { ...context, heading, force: forceUnder(title, context), isInDecision };
  const part = isDecision ? withChosenOption(section) : section;
  return [
    ...(context.isInDecision ? headingRule(section, context) : []),
    ...entriesIn(part, inside),
    ...part.children.flatMap((child) => readPart(child, inside)),
  ];
}

/** Consequences are mostly forecasts, but some bind. */
function readConsequences(section: Section, context: Context): Entry[] {
  const below = section.children.flatMap((child) => {
    const title = headingOf(child);
    if (labels.isDecision(title)) return readPart(child, context);
    const isAside = isLeftOut(title) || labels.isNumberedOption(title) || labels.isBackground(title);
    return isAside && !labels.isConsequences(title) ? [] : readConsequences(child, context);
  });
  return [...obligationsOf(entriesIn(section, context)), ...below];
}

function obligationsOf(entries: Entry[]): Entry[] {
  return entries.flatMap((entry) => obligationsIn(entry).map((passage) => ({ ...entry, ...passage })));
}

function isLeftOut(title: string): boolean {
  return labels.isNeverAsserted(title) || labels.saysDismissed(title);
}

function headingRule({ heading }: Section, context: Context): Entry[] {
  const passage = ruleIn(heading, context);
  return passage ? [entryOf({ passage, topic: undefined, list: undefined }, context)] : [];
}

function entriesIn({ blocks }: Section, context: Context): Entry[] {
  const isInRecord = context.record !== undefined;
  return statementsIn(blocks, isInRecord, context.force).flatMap((found) => {
    const entry = entryOf(found, context);
    return isInRecord && labels.isConsequences(labelIn(entry.text) ?? '') ? obligationsOf([entry]) : [entry];
  });
}

function entryOf({ passage, topic, list }: Statement, { path, heading, record, appliesTo }: Context): Entry {
  return {
    id: undefined,
    text: passage.text,
    path,
    lines: passage.lines,
    heading: [heading, topic].filter(Boolean).join(' > ') || undefined,
    kind: record ? 'decision' : 'note',
    scope: null,
    author: null,
    asOf: record?.date,
    list: list === undefined ? undefined : `${path}:${list}`,
    appliesTo,
  };
}
