import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { changeRecord, memoryRecord, notices } from '../records';
import { LIMITS, MEMORY_KINDS } from '../vocabulary';
import { otherPools } from './memories';

const conversation = field.shortText(200).describe("The editor's id for the conversation.");

const statement = z.strictObject({
  id: field.shortText(100).describe('The same each time that the conversation is distilled.'),
  text: field.longText,
  kind: z.enum(MEMORY_KINDS),
});

export const conversationOperations = {
  context: {
    summary: 'Get what to know at the start of a task',
    description:
      'Call this when a conversation starts or has been compacted. It returns one block: the rules of the ' +
      'pool, what bears on the task, open disputes and the last handoff.',
    input: z.strictObject({
      pool: field.pool,
      also: otherPools,
      task: field.longText.optional().describe('What you are about to work on.'),
      conversation: conversation.optional(),
      budget_tokens: z.int().min(1).max(1_000_000).default(2500),
    }),
    output: z.object({
      text: z.string(),
      ids: z.array(z.string()).describe('The memories that the text holds.'),
      left_out: z.int().describe('How many more did not fit.'),
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
  observe: {
    summary: 'Keep what a conversation decided',
    description:
      'Call this before a conversation ends or is compacted, with your summary of it. Its decisions, ' +
      'constraints, dead ends and next steps become private drafts, and the rest is dropped.',
    input: z.strictObject({
      pool: field.pool,
      text: field.longText.describe('Your summary: what was decided and why, what failed, what is next.'),
      conversation: conversation.optional(),
    }),
    output: z.object({
      results: z
        .array(changeRecord.extend({ text: z.string(), kind: z.enum(MEMORY_KINDS) }))
        .describe('One for each statement that is new.'),
      notices,
    }),
    effect: 'adds',
    tool: true,
  },
  capture: {
    summary: 'Store what was distilled from a conversation, as private drafts',
    description:
      'For hooks. It returns once they are safely queued. A statement that the conversation has sent before ' +
      'adds nothing, and a handoff replaces the one before.',
    input: z.strictObject({
      pool: field.pool,
      conversation,
      captured_at: field.instant.optional().describe('Now if left out.'),
      turn_started_at: field.instant.optional().describe('When the last prompt was sent.'),
      work_tree: field
        .shortText(100)
        .optional()
        .describe('Stands for the folder, to link commits made there.'),
      statements: z.array(statement).max(LIMITS.batchItems),
      reversed: field.ids.optional().describe('The ids of statements that the conversation has taken back.'),
    }),
    output: z.object({ queued: z.int().describe('How many statements and reversals were new.') }),
    effect: 'adds',
    tool: false,
  },
  draft_list: {
    summary: 'List your captured drafts, newest first',
    description:
      'The private memories that capture and observe made, until they are published or invalidated. ' +
      'A successor that fact_supersede gave one takes its place.',
    input: z.strictObject({
      pool: field.name.optional().describe('All of your pools if left out.'),
      conversation: conversation.optional(),
      ...field.page,
    }),
    output: z.object({
      drafts: z.array(
        memoryRecord.extend({
          conversation: z.string(),
          proposal_id: z.string().nullable().describe('While its publication waits for an approver.'),
        }),
      ),
      ...field.nextCursor,
      notices,
    }),
    effect: 'reads',
    tool: false,
  },
  updates_take: {
    summary: 'Learn what has become of the memories that this token was given',
    description: 'For hooks. Each piece of news is told once, here or in the notices of a tool result.',
    input: z.strictObject({ conversation: conversation.optional() }),
    output: z.object({ text: z.string().describe('Empty if there is no news.') }),
    effect: 'reads',
    tool: false,
  },
} satisfies Record<string, Declaration>;
