import { z } from 'zod';

/** Read as input, a plain object allows further fields, which is the promise that outputs make. */
export function toJsonSchema(schema: z.ZodObject): { type: 'object'; [keyword: string]: unknown } {
  const json = z.toJSONSchema(schema, {
    io: 'input',
    // Not every client's validator knows Unicode property escapes, and a date's pattern fills a screen.
    override: ({ jsonSchema }) => {
      delete jsonSchema.pattern;
    },
  });
  delete json.$schema;
  return { ...json, type: 'object' };
}
