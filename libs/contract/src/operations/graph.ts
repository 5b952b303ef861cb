import { z } from 'zod';
import type { Declaration } from '../declaration';
import { authorRecord, time } from '../records';

export const entityRecord = z.object({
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

export const relationRecord = z.object({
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

export const pairRecord = z.object({
  from: z.string(),
  to: z.string(),
  ids: z.array(z.string()).describe('The newest few memories that mention both.'),
});
export type Pair = z.infer<typeof pairRecord>;

export const graphOperations = {} satisfies Record<string, Declaration>;
