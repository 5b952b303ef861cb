import { z } from 'zod';
import type { Declaration } from '../declaration';
import { time } from '../records';
import { TOPICS } from '../topics';

const topic = z.enum(TOPICS);

export const upkeepOperations = {
  daemon_status: {
    summary: 'Show the last good write, the backlog, the dead letters and the models',
    description: 'For the admin; `lorepool doctor` prints it. It holds no text, and names no pool or person.',
    input: z.strictObject({}),
    output: z.object({
      last_write: z
        .object({ command_id: z.string(), accepted_at: time })
        .nullable()
        .describe('The newest change that a service has committed.'),
      backlog: z
        .array(z.object({ topic, jobs: z.int(), oldest_seconds: z.int() }))
        .describe('The topics with unfinished jobs.'),
      dead_letters: z.object({
        count: z.int(),
        newest: z.array(
          z.object({
            topic,
            ref: z.string().describe('The id of its command, memory or plan.'),
            error: z.string(),
            given_up_at: time,
          }),
        ),
      }),
      models: z.array(
        z.object({
          role: z.enum(['embedder', 'recall', 'judge']),
          id: z.string(),
          state: z
            .enum(['ready', 'loading', 'absent'])
            .describe(
              "The judge's is that of any copy, and the others are those of the gateway that answers.",
            ),
        }),
      ),
      disk_full: z.boolean(),
    }),
    effect: 'reads',
    tool: false,
  },
  dead_letter_retry: {
    summary: 'Queue the jobs that were given up again',
    description:
      'For the admin, and audited. Each gets all of its tries again, and is checked as it would have been.',
    input: z.strictObject({}),
    output: z.object({ retried: z.int() }),
    effect: 'administers',
    tool: false,
  },
} satisfies Record<string, Declaration>;
