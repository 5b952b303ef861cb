import { posix } from 'node:path';
import { isAgentFile, isHandoff } from './agent-files';
import { writtenDate } from './dates';
import type { Field } from './front-matter';
import { withoutLinks } from './inline';
import { isBackground, isDate, isDecision, isProgress, isProposal } from './labels';
import { metadataOf, type Fact, type Metadata } from './metadata';
import { headingOf, type Section } from './sections';
import { isInForce, isPartial, settleStatus, statusIn, type Status } from './status';

/** An architecture decision record: a file, or one section of a decision log. */
export interface DecisionRecord {
  path: string;
  isWholeFile: boolean;
  number: number | undefined;
  title: string | undefined;
  date: Date | undefined;
  status: Status | undefined;
  /** The line of a status that is given, but in no words that are known. */
  unknownStatusAt: number | undefined;
  /** The files and numbers of the records that it replaces in full. */
  supersedes: (string | number)[];
  /** The same of those that it says have replaced it. */
  supersededBy: (string | number)[];
}

const SET_ASIDE =
  /^\P{L}*(?:super[sc]eded|deprecated|obsolete|rejected|withdrawn|proposed)(?:\P{L}*$| by | on \d| in favou?r)/iu;
const FOLDER = /(?:^|\/)(?:adrs?|(?:architecture[-_])?decisions?(?:[-_](?:records|log))?)\//i;
const NAMED = /^\[?(?:adr|decision)[-_ #]{0,2}(\d+)\]?/i;
const NUMBERED = /^(?:adr[-_]?)?(\d+)(?:[-_. ]|$)/i;
const TITLE_NUMBER =
  /^(?:\[?(?:adr|decision)[-_ #]{0,2}\d+\]?|adr(?=:)|\d+(?=[.:)]| [-–—])|0\d+)[\s.:)–—-]*/i;

/** `frontMatter` is given for the whole file, and left out for a section of it. */
export function recordIn(section: Section, path: string, frontMatter?: Field[]): DecisionRecord | undefined {
  if (frontMatter && isAgentFile(path)) return undefined;
  const metadata = metadataOf(section, frontMatter ?? []);
  const title = headingOf(section) || metadata.facts.find(({ key }) => key === 'title')?.value;
  const name = frontMatter ? posix.basename(path) : '';
  if (!isRecord(section, metadata, { name, path, title: title ?? '' })) return undefined;

  const number = NUMBERED.exec(name) ?? NAMED.exec(title ?? '') ?? NUMBERED.exec(title ?? '');
  const dates = metadata.facts.filter(({ key }) => isDate(key));
  const status = statusOf(metadata, title ?? '');
  const given = metadata.statuses.find(({ values }) => values.some((value) => value !== ''));
  return {
    path,
    isWholeFile: frontMatter !== undefined,
    number: number ? Number(number[1]) : undefined,
    title: title?.replace(TITLE_NUMBER, '') || undefined,
    date: dates.map(({ value }) => writtenDate(value)).find((date) => date !== undefined),
    status,
    unknownStatusAt: status === undefined ? given?.line : undefined,
    supersedes: metadata.facts.flatMap((fact) => supersededIn(fact, path)),
    supersededBy: metadata.facts.flatMap((fact) => successorsIn(fact, path)),
  };
}

/** A proposal, or a retired page or section, that is no decision record. A draft or pending note still speaks. */
export function isSetAside(section: Section, frontMatter: Field[] = []): boolean {
  const { statuses, facts } = metadataOf(section, frontMatter);
  const said = [...statuses.map(({ values }) => values[0] ?? ''), ...banners(facts)];
  return said.length > 0 && said.every((value) => SET_ASIDE.test(value) && !isPartial(value));
}

/** No one sign is enough: a manual may have a Context heading, and a handoff a status and its decisions. */
function isRecord(
  section: Section,
  { facts, statuses }: Metadata,
  { name, path, title }: { name: string; path: string; title: string },
): boolean {
  const parts = [...section.children.map(headingOf), ...facts.map(({ key }) => key)];
  const hasStatus = statuses.some(({ values }) => values.some((value) => statusIn(value) !== undefined));
  const decisions = parts.filter(isDecision);
  const hasBackground = parts.some(isBackground);
  if (NAMED.test(title) || /^adr[-_]?\d/i.test(name)) return true;
  if (FOLDER.test(path) && name !== '' && (hasStatus || decisions.length > 0)) return true;
  if (NUMBERED.test(name) && hasStatus && hasBackground) return true;
  // A record may be about handoffs, but then it has a status.
  const isSettled = statuses.some(({ values }) =>
    values.some((value) => /accepted|proposed|rejected|super[sc]eded|deprecated/i.test(value)),
  );
  if (!isSettled && (isHandoff(name && path, title) || (!hasStatus && isProgressNote(parts)))) return false;
  if (decisions.some((part) => !/decisions\b/i.test(part))) return hasStatus || hasBackground;
  return hasStatus && hasBackground && parts.some(isProposal);
}

function isProgressNote(parts: string[]): boolean {
  return parts.some(isProgress) && !parts.some((part) => /consequences|options|alternatives/i.test(part));
}

function banners(facts: Fact[]): string[] {
  return facts.filter(({ key }) => key === 'banner').map(({ value }) => value);
}

/** A notice added on top of an old record outranks the status that nobody updated. */
function statusOf({ facts, statuses }: Metadata, title: string): Status | undefined {
  const successors = facts
    .filter(({ key, value }) => /(?:super[sc]eded|replaced) ?by$/.test(key) && namesSomething(value))
    .map(({ key, value }) => `${key} ${value}`);
  const tag = /[([]([a-z]+)[^()[\]]{0,40}[)\]]$|^\[([a-z]+)\]/i.exec(title);
  const notices = [...successors, ...banners(facts)].map(statusIn);
  const tagged = statusIn(tag?.[1] ?? tag?.[2] ?? '');
  const status = settleStatus(statuses);
  if (notices.includes('retired') && status !== 'amended') return 'retired';
  if (tagged === 'retired' || tagged === 'rejected') return tagged;
  return notices.includes('amended') && isInForce(status) ? 'amended' : (status ?? notices[0]);
}

function namesSomething(value: string): boolean {
  return /[\p{L}\p{N}]/u.test(value) && !/^\W*(?:none|n\/?a|null|nothing|tbd)\b|^[{<]|xxx|nnn/i.test(value);
}

function supersededIn({ key, value, links }: Fact, path: string): (string | number)[] {
  // The words of a link are the other record's title, and say nothing about the relation.
  const sentence = `${key} ${withoutLinks(value, links)}`.slice(0, 1000);
  const [, named] = /\b(?:super[sc]edes|replaces)\b:? (.*)/is.exec(sentence) ?? [];
  const isAboutItself = /^(?:super[sc]edes|replaces|status|history)$/.test(key);
  if (named === undefined || !isAboutItself || isPartial(sentence)) return [];
  // With another relation in the same breath, it is unclear which link is meant.
  if (
    /\b(?:amend\w+|super[sc]eded|see|related|extends|not)\b|^the |['’]s /i.test(named) ||
    /\bamend|ded by/i.test(sentence)
  )
    return [];
  return recordsNamed(named, links, path);
}

function successorsIn({ key, value, links }: Fact, path: string): (string | number)[] {
  const [, named] =
    /\b(?:super[sc]ee?ded|replaced) ?by\b:? (.*)/is.exec(`${key} ${value}`.slice(0, 1000)) ?? [];
  return named === undefined ? [] : recordsNamed(named, links, path);
}

function recordsNamed(named: string, links: Fact['links'], path: string): (string | number)[] {
  const hrefs = links.length > 0 ? links.map(({ href }) => href) : (named.match(/[\w./-]+\.md\b/gi) ?? []);
  const files = hrefs.filter((href) => !/^\w+:|#/.test(href));
  if (links.length > 0 || files.length > 0)
    return files.map((href) => posix.join(posix.dirname(path), href.replaceAll('%20', ' ')));
  const numbers = /^[\d\s,#[\]"']+$/.test(named)
    ? named.match(/\d+/g)
    : named.match(/(?<=\badr[-_ #]{0,2})\d+|^\d+(?=\. |[-_][a-z])/gi);
  return (numbers ?? []).map(Number);
}
