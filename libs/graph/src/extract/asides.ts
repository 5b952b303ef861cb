// What stands in brackets or between commas after a name: another name for it, or what it is.
import { classOf, isStack } from '../english/classes';
import type { Named } from '../english/names';
import type { Part } from '../english/phrases';
import { keyOf, partsOf } from '../keys';
import { isVerbal } from './clauses';
import type { Link } from './relations';

const OTHER_NAME =
  /^(?:aka|formerly|(?:(?:also|better|formerly|previously|now|internally|often|sometimes) )?(?:known as|called|named)|short for|codenamed?|renamed (?:to|from))$/;
const LONGEST_ASIDE = 16;

export interface Asides {
  /** The sentence without them, so that a subject meets its verb. */
  parts: Part[];
  aliases: Link[];
  typed: Named[];
}

export function takeAsides(all: Part[]): Asides {
  const found: Asides = { parts: [], aliases: [], typed: [] };
  for (let at = 0; at < all.length; at++) {
    const [part, host] = [all[at] as Part, found.parts.at(-1)];
    const inside = host?.tag === 'NP' ? asideAt(all, at) : undefined;
    if (host === undefined || inside === undefined) {
      found.parts.push(part);
      continue;
    }
    const inBrackets = part.word === '(';
    const other = inside.at(-1);
    const marker = inside
      .slice(0, -1)
      .map(({ word }) => word)
      .join(' ');
    const describes = marker === '' && /^(?:the|our|an?)$/.test(other?.determiner ?? '');
    const isApposed = describes && isVerbal(all[at + inside.length + 2]);
    const isPlainAlias = inBrackets ? isOtherName(host, other) : isApposed && namesService(host, other);
    const isAlias = OTHER_NAME.test(marker) || (marker === '' && isPlainAlias);
    const interrupts = isAlias || isApposed;
    if (!inBrackets && !interrupts) {
      found.parts.push(part);
      continue;
    }
    if (isAlias && host.named && other?.named) {
      const [from, to] = /now|to$/.test(marker.replace('known', ''))
        ? [other.named, host.named]
        : [host.named, other.named];
      found.aliases.push({ from, type: 'alias', to, isDenied: false });
    }
    if (describes) found.typed.push(...describedAs(host, other));
    at += inside.length + 1;
  }
  return found;
}

/** For "Atlas, our search service," and "Atlas is a search service". */
export function describedAs({ named }: Part, description: Part | undefined): Named[] {
  const type = description?.determiner === undefined ? undefined : classOf(description.word);
  return named && type && (named.type === 'name' || !named.name.includes(' ')) ? [{ ...named, type }] : [];
}

/** Whether `name` is a proper name, and `service` is one service by what it does: Moneta, the billing service. */
export function namesService({ named }: Part, service: Part | undefined): boolean {
  if (!named || !service?.named || service.isVague || !/^(?:name|service)$/.test(named.type)) return false;
  const { name } = service.named;
  // By a noun, unlike "the slowest service".
  const isByNoun =
    service.within?.some((noun) => noun.name === name) && /^(?:the|our)$/.test(service.determiner ?? '');
  return (
    /^\p{Lu}\p{Ll}+$/u.test(named.name) &&
    !isStack(named.name.toLowerCase()) &&
    /^\p{Ll}+[- ]service$/u.test(name) &&
    (isByNoun === true || name.includes('-'))
  );
}

function asideAt(parts: Part[], at: number): Part[] | undefined {
  const opener = parts[at]?.word;
  if (opener !== '(' && opener !== ',') return undefined;
  const ahead = parts.slice(at + 1, at + LONGEST_ASIDE);
  const length = ahead.findIndex(({ word }) => (opener === '(' ? word === ')' : /^[,.;]$/.test(word)));
  if (length >= 0) return ahead.slice(0, length);
  return opener === ',' && at + LONGEST_ASIDE >= parts.length ? ahead : undefined;
}

/** Brackets as often hold an example or a language: "the cache (Redis)". So there must be some sign. */
function isOtherName(host: Part, other: Part | undefined): boolean {
  const [one, two] = [host.named, other?.named];
  if (!one || !two || host.isVague || other?.isVague) return false;
  if (one.type === 'file' || two.type === 'file' || two.type === 'setting') return false;
  if (one.type !== 'topic' && isShortFor(two.name.toLowerCase(), one.name.toLowerCase())) return true;
  if (other && namesService(other, host)) return true;
  const isDescribed = ({ name, type }: Named, { determiner }: Part): boolean =>
    type === 'service' && name.includes(' ') && /^(?:the|our)$/.test(determiner ?? '');
  if (other && isDescribed(two, other) && one.type !== 'topic' && !isDescribed(one, host)) return true;
  if (!isDescribed(one, host)) return false;
  const isSlug = /^\p{Ll}+(?:[-_]\p{Ll}+)+$/u.test(two.name);
  const sharesWord = partsOf(two.name).some((part) => part.length > 2 && keyOf(one.name).startsWith(part));
  return two.type !== 'topic' && (sharesWord || (isSlug && two.type === 'service'));
}

/** Its start, or its first and last letters around a count of the rest, as in i18n. */
function isShortFor(short: string, long: string): boolean {
  const counted = `${long.slice(0, 1)}${long.length - 2}${long.slice(-1)}`;
  return short === counted || (short.length > 3 && /^\p{L}+$/u.test(long) && long.startsWith(short));
}
