import { table } from '../../../services/cli/src/output';
import { METHODS, type Answer } from './answer';

export interface Score {
  /** The share of questions with a relevant memory in the top five. */
  hit: number;
  /** The mean share of a question's relevant memories that are there. */
  evidence: number;
  first: number;
  questions: number;
}

export function scoreOf(all: Answer[]): Score {
  const answers = all.filter(({ relevant }) => relevant.length > 0);
  const shares = answers.map(
    ({ relevant, found }) => relevant.filter((id) => found.includes(id)).length / relevant.length,
  );
  return {
    hit: shares.filter((share) => share > 0).length / answers.length,
    evidence: shares.reduce((sum, share) => sum + share, 0) / answers.length,
    first: answers.filter(({ relevant, found: [best = ''] }) => relevant.includes(best)).length,
    questions: answers.length,
  };
}

/** In all, by kind, and by pool where there are several. */
export function searchTables(answers: Answer[]): string {
  const groups = new Map([['all', answers]]);
  for (const field of ['kind', 'pool'] as const) {
    const names = new Set(
      answers.filter(({ relevant }) => relevant.length > 0).map((answer) => answer[field]),
    );
    for (const name of names.size > 1 ? [...names].sort() : [])
      groups.set(
        name,
        answers.filter((answer) => answer[field] === name),
      );
  }
  const rows = Array.from(groups, ([name, group]) => [
    name,
    ...METHODS.map((method) => {
      const { hit, evidence, first, questions } = scoreOf(group.filter((answer) => answer.method === method));
      return `${hit.toFixed(3)}, ${evidence.toFixed(3)}, ${first}/${questions}`;
    }),
  ]);
  return `${table(['hit@5, evidence, first', ...METHODS], rows, '')}\n\n${nothingFits(answers)}`;
}

function nothingFits(answers: Answer[]): string {
  const [without, withAnswer] = [false, true].map((answerable) => {
    const group = answers.filter(
      ({ method, relevant }) => method === 'lorepool' && relevant.length > 0 === answerable,
    );
    return `${group.filter(({ fits }) => !fits).length} of ${group.length}`;
  });
  return `"Nothing fits": ${without ?? ''} questions without an answer, and ${withAnswer ?? ''} with one.`;
}

export function searchMisses(answers: Answer[]): string {
  return answers
    .filter((answer) => answer.method === 'lorepool' && scoreOf([answer]).hit === 0)
    .map(({ kind, query, relevant }) => `missed ${kind}: ${JSON.stringify(query)} (${relevant.join(', ')})`)
    .join('\n');
}
