import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatOutline, parseOutline } from '../outline';
import { chunkFile } from './chunk-file';

const outline = async (path, text) => formatOutline((await chunkFile(path, text)).chunks).split('\n');
const symbols = async (path, text) => (await chunkFile(path, text)).definitions?.map(({ symbol }) => symbol);

const SAMPLES = {
  'a.ts': [
    `import { db } from './db'; // not a doc comment
/** Charges once. */
export async function charge(id: string): Promise<void> {

  await db.run(sql<{ id: string }>\`select 1\`);
}

export const LIMIT = 3;
export function pad(a: string): string;
export function pad(a: unknown) { return a; }
@Injectable()
export class Ledger {
  post = () => 1;
  close() {}
}
export const refund = (id) => id;
export type * from './types';`,
    ['1 1', '2 6 charge', '8 8', '9 10 pad', '11 15 Ledger', '16 16 refund', '17 17'],
    ['charge', 'LIMIT', 'pad', 'pad', 'Ledger', 'Ledger.post', 'Ledger.close', 'refund'],
  ],
  'a.tsx': [`export default function () {\n  return <b>Hi</b>;\n}`, ['1 3 default'], ['default']],
  'a.js': [
    `const fs = require('fs');\nexports.load = function () {};\nQueue.prototype.push = () => {};\nprocess.exitCode = 1;`,
    ['1 1', '2 2 load', '3 3 Queue.push', '4 4'],
    ['load', 'Queue.push'],
  ],
  'a.py': [
    `import os
RETRIES = 3

# Cached.
@cache
def load(path):
    """Reads it."""

    return path

if os.name == "nt":
    class Store:
        async def get(self): pass`,
    ['1 2', '4 9 load', '11 11', '12 13 Store'],
    ['RETRIES', 'load', 'Store', 'Store.get'],
  ],
  'a.go': [
    `package cache

// Cache holds values.
type Cache[K comparable] struct {
	size int
}

// Get reads one.
func (c *Cache[K]) Get(key K) int {
	return 0
}
const (
	Small = 1
	Large = 2
)`,
    ['1 1', '3 6 Cache', '8 11 Cache.Get', '12 15'],
    ['Cache', 'Cache.Get', 'Small', 'Large'],
  ],
  'A.java': [
    `package a;
/** An order. */
@Entity
public class Order {
  static final int MOST = 3;
  @Override public String toString() { return ""; }
  enum State { OPEN; boolean isOpen() { return true; } }
}`,
    ['1 1', '2 8 Order'],
    ['Order', 'Order.MOST', 'Order.toString', 'Order.State', 'Order.State.isOpen'],
  ],
  'a.rs': [
    `mod other;
/// A lease.
#[derive(Debug)]
pub struct Lease<T> { id: T }

impl<T> fmt::Display for Lease<T> {
    fn fmt(&self) {}
}
/// Renews.
pub fn renew() {}`,
    ['1 1', '2 4 Lease', '6 8 Lease', '9 10 renew'],
    ['Lease', 'Lease', 'Lease.fmt', 'renew'],
  ],
};

test.each(Object.entries(SAMPLES))('%s goes by whole definitions', async (path, [text, chunks, defined]) => {
  expect(await outline(path, text)).toEqual(chunks);
  expect(await symbols(path, text)).toEqual(defined);
});

test('a large class goes by its methods, and a large function stays whole', async () => {
  const body = '    total += 1000000000;\n'.repeat(150);
  const text = `class Big {\n  size = 0;\n  /** One. */\n  @Get()\n  one() {\n${body}  }\n  two() {}\n}`;
  expect(await outline('a.ts', text)).toEqual(['1 2 Big', '3 156 Big.one', '157 157 Big.two']);
});

test('a file with a syntax error, and other text, go by paragraph', async () => {
  const paragraph = `${'word '.repeat(40)}\n\n`;
  expect(await chunkFile('a.py', 'def broken(:\n    pass')).toEqual({ chunks: [{ first: 1, last: 2 }] });
  expect(await outline('a.md', `# One\n\n${paragraph}${paragraph}Short.\n\n## Two\n\nShort.`)).toEqual([
    '1 3',
    '5 5',
    '7 7',
    '9 11',
  ]);
});

test('whatever the lines, each with a word is in exactly one chunk', async () => {
  const source = fc
    .constantFrom(...Object.entries(SAMPLES))
    .chain(([path, [text]]) => fc.tuple(fc.constant(path), fc.subarray(text.split('\n')), fc.boolean()));
  await fc.assert(
    fc.asyncProperty(source, async ([path, kept, isSqueezed]) => {
      const text = isSqueezed ? kept.join('\n').replaceAll('}\n', '} ') : kept.join('\n');
      const chunks = parseOutline(formatOutline((await chunkFile(path, text)).chunks));
      for (const [index, line] of text.split('\n').entries()) {
        const holders = chunks.filter(({ first, last }) => first <= index + 1 && index + 1 <= last);
        expect(/\w/.test(line) ? [1] : [0, 1]).toContain(holders.length);
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});
