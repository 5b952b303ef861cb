// The judge's model-written statements, as the memories and queries of a benchmark. Only their times are read.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256, textHashOf } from '@lorepool/store';

const FOLDER = 'tools/judge/statements';
const QUERIES = 300;
const WRITES = 60;

const lines = readdirSync(FOLDER, { recursive: true })
  .filter((name) => name.endsWith('.txt'))
  .flatMap((name) => readFileSync(join(FOLDER, name), 'utf8').split('\n'))
  .flatMap((line) => /^[AXO] \| [\w-]+ \| (?:\[[^\]]*\] )?(.+)/.exec(line)?.[1] ?? []);
const shuffled = [...new Map(lines.map((text) => [textHashOf(text), text])).values()]
  .map((text) => ({ text, place: sha256(text) }))
  .sort((one, other) => (one.place < other.place ? -1 : 1))
  .map(({ text }) => text);

/** No query is asked twice of one server in a measure, so that a cache of answers gains nothing. */
export const queries = shuffled.splice(0, 2 * QUERIES).map((text) => text.split(' ').slice(0, 10).join(' '));
export const [idleQueries, busyQueries] = [queries.slice(0, QUERIES), queries.slice(QUERIES)];
export const writes = shuffled.splice(0, WRITES);

export function memories(count) {
  if (count > shuffled.length) throw new Error(`There are only ${shuffled.length} statements.`);
  return shuffled.slice(0, count);
}
