import { grammarOf, isProse } from '../languages';
import { linesOf, type Stretch } from '../outline';
import { findDefinitions, type Definition } from './definitions';
import { paragraphsOf } from './paragraphs';

/** In characters. A larger class goes by its members, and a larger function by its paragraphs. */
const LARGEST_CLASS = 3000;
const LARGEST_FUNCTION = 12_000;
/** A constant with fewer lines stays with its neighbours. */
const LEAST_VALUE_LINES = 3;

export interface Outline {
  chunks: Stretch[];
  /** Undefined where a syntax error hides them. */
  definitions?: Stretch[];
}

/** `text` has `\n` between its lines. */
export async function chunkFile(path: string, text: string): Promise<Outline> {
  const lines = text.split('\n');
  const whole = { first: 1, last: lines.length };
  const grammar = grammarOf(path);
  if (grammar === undefined) return { chunks: paragraphsOf(lines, whole, isProse(path)), definitions: [] };
  const found = await findDefinitions(grammar, text);
  return { chunks: chunksOf(lines, whole, found ?? []), definitions: found && flatten(found) };
}

function chunksOf(lines: string[], within: Stretch, definitions: Definition[]): Stretch[] {
  const chunks: Stretch[] = [];
  let next = within.first;
  for (const definition of joinOverloads(definitions)) {
    const { first, last, symbol, isValue, members } = definition;
    if (last < next || (isValue && last - first + 1 < LEAST_VALUE_LINES)) continue;
    const own = { first: Math.max(first, next), last, symbol };
    const isWhole =
      linesOf(lines, own).join('\n').length <=
      (isValue || members.length > 0 ? LARGEST_CLASS : LARGEST_FUNCTION);
    chunks.push(...paragraphsOf(lines, { ...within, first: next, last: own.first - 1 }));
    chunks.push(...(isWhole ? [own] : chunksOf(lines, own, members)));
    next = last + 1;
  }
  return [...chunks, ...paragraphsOf(lines, { ...within, first: next })];
}

/** The signatures of one function, with no line between them. */
function joinOverloads(definitions: Definition[]): Definition[] {
  const joined: Definition[] = [];
  for (const definition of definitions) {
    const before = joined.at(-1);
    const continues = before?.symbol === definition.symbol && before.last + 1 >= definition.first;
    if (continues && definition.members.length === 0) before.last = definition.last;
    else joined.push({ ...definition });
  }
  return joined;
}

function flatten(definitions: Definition[]): Stretch[] {
  return definitions.flatMap(({ first, last, symbol, members }) => [
    { first, last, symbol },
    ...flatten(members),
  ]);
}
