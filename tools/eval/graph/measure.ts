// tsx tools/eval/graph/measure.ts [--mistakes]
import { readFileSync } from 'node:fs';
import { table } from '../../../services/cli/src/output';
import { scoreSet, type Labelled, type Score } from './score';

const share = (part: number, whole: number): string => `${(part / whole).toFixed(2)} (${part}/${whole})`;
const rowOf = (name: string, { right, extra, missed }: Score): string[] => [
  name,
  share(right, right + extra.length),
  share(right, right + missed.length),
];

const rows = ['dev', 'held-out'].flatMap((set) => {
  const lines = readFileSync(new URL(`${set}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const scores = Object.entries(scoreSet(lines.map((line) => JSON.parse(line) as Labelled)));
  // Whoever reads the held-out set's mistakes has tuned on it.
  if (set === 'dev' && process.argv.includes('--mistakes')) {
    for (const [what, { extra, missed }] of scores) {
      for (const mistake of extra) console.log(`${what}, extra: ${mistake}`);
      for (const mistake of missed) console.log(`${what}, missed: ${mistake}`);
    }
  }
  return scores.map(([what, score]) => rowOf(`${set}: ${what}`, score));
});
console.log(table(['', 'precision', 'recall'], rows, ''));
