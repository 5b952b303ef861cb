import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { authorRecord, memoryRecord, notices, time } from '../records';

const entityRecord = z.object({
  name: z.string().describe('Its commonest spelling, by which the rest of the result refers to it.'),
  type: z
    .enum(['service', 'library', 'store', 'file', 'setting', 'person', 'name', 'topic'])
    .describe('`name` is anything else with a name of its own. A team counts as a person.'),
  aliases: z.array(z.string()),
  memory_count: z.int().describe('How many memories mention it.'),
  count_capped: z.boolean().describe('There are more than were counted.'),
});
export type Entity = z.infer<typeof entityRecord>;
export type EntityType = Entity['type'];

const evidenceRecord = z.object({
  id: z.string().describe("The memory's."),
  text: z.string().describe('The sentence that states it.'),
  span: z.array(z.int()).length(2).describe("That sentence's [start, end) in the memory, in UTF-16 units."),
  author: authorRecord,
  as_of: time,
  disputed: z.boolean().describe('The memory has an open conflict.'),
});

const relationRecord = z.object({
  from: z.string(),
  type: z.string().describe('Such as uses, calls, depends_on, owns, replaces, writes_to or configures.'),
  to: z.string(),
  stance: z
    .enum(['stated', 'denied', 'rejected'])
    .describe('`denied`: it does not or must not. `rejected`: an option that was turned down.'),
  evidence: z.array(evidenceRecord).describe('The newest few.'),
});
export type Relation = z.infer<typeof relationRecord>;
export type Stance = Relation['stance'];

const pairRecord = z.object({
  from: z.string(),
  to: z.string(),
  ids: z.array(z.string()).describe('The newest few memories that mention both.'),
});
export type Pair = z.infer<typeof pairRecord>;

export const graphOperations = {
  graph_explore: {
    summary: 'Walk from a name to its decisions, commits and neighbours',
    description:
      'Call this before you change a service, library, file or setting, to learn what was decided about it, ' +
      'what uses it and who owns it. Any spelling or alias will do. Each relation quotes the memory that ' +
      "states it; mind its stance. With no name it gives the pool's main topics and entities.",
    input: z.strictObject({
      name: field.path.optional().describe('A service, library, file, folder, setting, person or topic.'),
      pool: field.pool,
      depth: z.int().min(1).max(3).default(1).describe('How many relations to follow from it.'),
      limit: z.int().min(1).max(50).default(10).describe('The most neighbours, and memories in each list.'),
    }),
    output: z.object({
      entity: entityRecord.nullable().describe('Null without a name, or if no memory mentions it.'),
      suggestions: z.array(z.string()).describe('Near names, for one that is unknown.'),
      memories: z.array(memoryRecord).describe('What mentions it, other than decisions, rules and commits.'),
      decisions: z.array(memoryRecord).describe('The decisions and rules that mention it.'),
      commits: z.array(memoryRecord).describe('Those that mention or touch it, or came of its decisions.'),
      neighbours: z.array(entityRecord).describe('Nearest first. Without a name, the main entities.'),
      relations: z.array(relationRecord),
      mentioned_together: z.array(pairRecord).describe('Pairs with no stated relation.'),
      truncated: z.boolean().describe('The limit left something out.'),
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
} satisfies Record<string, Declaration>;
