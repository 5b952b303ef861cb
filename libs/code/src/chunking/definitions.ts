import { createRequire } from 'node:module';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import type { Grammar } from '../languages';
import { SYMBOL, type Stretch } from '../outline';
import { definedBy, GROUPS, PREFIXES, WRAPPERS } from './syntax';

const DEEPEST_MEMBER = 4;

export interface Definition extends Stretch {
  symbol: string;
  isValue: boolean;
  members: Definition[];
}

const parsers = new Map<Grammar, Parser>();

/** Undefined where the text has a syntax error. */
export async function findDefinitions(grammar: Grammar, text: string): Promise<Definition[] | undefined> {
  const parser = parsers.get(grammar) ?? (await openParser(grammar));
  parsers.set(grammar, parser);
  const tree = parser.parse(`${text}\n`);
  try {
    return tree === null || isBroken(tree.rootNode) ? undefined : definitionsIn(tree.rootNode, []);
  } finally {
    // WebAssembly's memory is not collected.
    tree?.delete();
  }
}

/** A grammar lags behind its language, and stumbles over a single new word or sign. That leaves the structure whole. */
function isBroken(root: Node): boolean {
  const suspects = [root];
  for (const node of suspects) {
    if (node.isMissing && /[)\]}"'`]/.test(node.type)) return true;
    if (node.isError && !/^\w+$/.test(node.text)) return true;
    for (const child of node.hasError ? node.children : []) if (child?.hasError) suspects.push(child);
  }
  return false;
}

async function openParser(grammar: Grammar): Promise<Parser> {
  const require = createRequire(import.meta.url);
  const treeSitter = require('@vscode/tree-sitter-wasm') as typeof import('@vscode/tree-sitter-wasm');
  await treeSitter.Parser.init();
  const file = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(file));
}

function definitionsIn(parent: Node, owners: string[]): Definition[] {
  const children = parent.namedChildren.filter((child) => child !== null);
  return children.flatMap((node, position): Definition[] => {
    if (GROUPS.has(node.type)) return definitionsIn(node, owners);
    const lines = (): Stretch => ({ first: firstLineOf(children, position), last: lastLineOf(node) });
    if (WRAPPERS.has(node.type)) {
      const inner = definitionsIn(node, owners);
      return inner.length === 1 ? inner.map((only) => ({ ...only, ...lines() })) : inner;
    }

    const defined = definedBy(node);
    if (defined === undefined) return [];
    const names = [...owners, defined.name];
    const symbol = names.join('.');
    if (!SYMBOL.test(symbol)) return [];
    const members = defined.body && names.length < DEEPEST_MEMBER ? definitionsIn(defined.body, names) : [];
    return [{ ...lines(), symbol, isValue: defined.isValue, members }];
  });
}

/** With the comments and decorators that stand right above it, on lines of their own. */
function firstLineOf(siblings: Node[], position: number): number {
  let first = (siblings[position]?.startPosition.row ?? 0) + 1;
  for (let above = position - 1; ; above--) {
    const [prefix, before] = [siblings[above], siblings[above - 1]];
    if (prefix === undefined || !PREFIXES.has(prefix.type) || lastLineOf(prefix) < first - 1) return first;
    if (before && !PREFIXES.has(before.type) && lastLineOf(before) > prefix.startPosition.row) return first;
    first = prefix.startPosition.row + 1;
  }
}

/** Some nodes take in the line break that ends them. */
function lastLineOf({ endPosition: { row, column } }: Node): number {
  return column === 0 ? row : row + 1;
}
