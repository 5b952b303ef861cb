// A file as it was sent, to the rows that are stored for it.
import { hashOf, isTest, languageOf, linesOf, parseOutline, SYMBOL, type Stretch } from '@lorepool/code';
import { LoreError, type CodeFile } from '@lorepool/contract';
import { countTerms } from '@lorepool/search';
import type { Row } from '@lorepool/store';

/** Only a single line is ever longer, such as one with an embedded picture. */
const LONGEST_CHUNK = 16_000;
/** Definitions nest, so each line may be in several. */
const DEEPEST = 8;

export type Chunk = Omit<Row<'codeChunk'>, 'id' | 'indexId'>;

export interface Analysed {
  path: string;
  hash: string;
  changedAt: string | undefined;
  chunks: Chunk[];
  /** The hash of the file, under the empty symbol, and of each definition. */
  versions: Map<string, string>;
  knowsSymbols: boolean;
}

export function outlinesOf(file: CodeFile): { chunks: Stretch[]; definitions: Stretch[] } {
  const [chunks, definitions] = [parseOutline(file.chunks), parseOutline(file.definitions ?? '')];
  const inOrder = chunks?.every(({ first }, index) => first > (chunks[index - 1]?.last ?? 0));
  const covered = definitions?.reduce((sum, { first, last }) => sum + last - first + 1, 0) ?? 0;
  if (chunks && definitions && inOrder && covered <= DEEPEST * (chunks.at(-1)?.last ?? 0))
    return { chunks, definitions };
  throw new LoreError('invalid_input', `files: the outline of ${file.path} is not valid.`, {
    hint: 'Each of its lines is "FIRST LAST" or "FIRST LAST SYMBOL". Chunks are in order and do not overlap.',
  });
}

export function analyse(file: CodeFile): Analysed {
  const { path, text } = file;
  const lines = text.split('\n');
  const outlines = outlinesOf(file);
  // The file's hash vouches for its text alone, so a symbol must not be a way to say anything else.
  const isSpelled = (symbol = ''): boolean =>
    SYMBOL.test(symbol) && symbol.split('.').every((part) => text.includes(part));
  const definitions = outlines.definitions.filter(({ symbol }) => isSpelled(symbol));

  const chunks = outlines.chunks
    .filter(({ first }) => first <= lines.length)
    .map((stretch): Chunk => {
      const { first, last } = stretch;
      const symbol = isSpelled(stretch.symbol) ? (stretch.symbol ?? null) : null;
      const own = linesOf(lines, stretch).join('\n').slice(0, LONGEST_CHUNK).toWellFormed();
      const defined = definitions.filter((one) => one.first >= first && one.first <= last);
      const names = defined.flatMap(({ symbol: name = '' }) => [name, lastPart(name)]);
      const { terms, length } = countTerms(`${path} ${symbol ?? ''} ${own}`);
      return {
        path,
        language: languageOf(path),
        isTest: isTest(path),
        firstLine: first,
        lastLine: Math.min(last, lines.length),
        symbol,
        defines: [...new Set(names.map((name) => name.toLowerCase()))],
        nameTerms: Object.keys(countTerms(names.join(' ')).terms),
        text: own,
        hash: hashOf(`${symbol ?? ''} ${own}`),
        terms,
        length,
      };
    });

  const versions = new Map([['', meaningOf(lines)]]);
  for (const { symbol = '', ...stretch } of definitions)
    versions.set(symbol, hashOf((versions.get(symbol) ?? '') + meaningOf(linesOf(lines, stretch))));
  const knowsSymbols = file.definitions !== undefined;
  return { path, hash: hashOf(text), changedAt: file.changed_at, chunks, versions, knowsSymbols };
}

export function lastPart(name: string, separator = '.'): string {
  return name.slice(name.lastIndexOf(separator) + 1);
}

/** Blank lines and trailing spaces make no memory stale. */
function meaningOf(lines: string[]): string {
  const kept = lines.map((line) => line.trimEnd()).filter(Boolean);
  return hashOf(kept.join('\n'));
}
