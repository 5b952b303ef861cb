// Finds the sets of questions in a folder by their shape. ../README.md has the formats.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '@lorepool/documents';
import { rowsOf } from '../sets';

export interface Question {
  query: string;
  /** Empty where the pool holds no answer. */
  relevant: string[];
  kind: string;
}

export interface Pool {
  name: string;
  memories: { id: string; text: string }[];
  questions: Question[];
}

export interface SearchSet {
  name: string;
  pools: Pool[];
}

interface Conversation {
  turns: { id: string; speaker: string; text: string }[];
  questions: { question: string; evidence: string[]; category: number }[];
}

/** LoCoMo's questions with a false premise, which published results leave out. */
const ADVERSARIAL = 5;

export function findSearchSets(folder: string): SearchSet[] {
  const sets = new Map<string, Pool[]>();
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const file = join(folder, path);
    if (path.endsWith('-queries.jsonl')) {
      const memories = rowsOf(file.replace(/-queries\.jsonl$/, '.jsonl')) as Pool['memories'];
      const name = path.replace(/\.jsonl$/, '');
      sets.set(name, [{ name, memories, questions: rowsOf(file) as Question[] }]);
    } else if (path.endsWith('.json')) {
      const { turns, questions } = JSON.parse(decodeText(readFileSync(file))) as Partial<Conversation>;
      if (turns === undefined || questions === undefined) continue;
      sets.set(dirname(path), [...(sets.get(dirname(path)) ?? []), poolOf(path, { turns, questions })]);
    }
  }
  return Array.from(sets, ([name, pools]) => ({ name, pools }));
}

function poolOf(name: string, { turns, questions }: Conversation): Pool {
  return {
    name,
    memories: turns.map(({ id, speaker, text }) => ({ id, text: `${speaker}: ${text}` })),
    questions: questions
      .filter(({ category }) => category !== ADVERSARIAL)
      .map(({ question, evidence, category }) => ({
        query: question,
        relevant: evidence,
        kind: `category ${category}`,
      })),
  };
}
