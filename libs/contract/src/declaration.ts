import type { z } from 'zod';

export interface Declaration {
  summary: string;
  /** Written for an agent: when to call it. */
  description: string;
  input: z.ZodObject;
  output: z.ZodObject;
  effect: 'reads' | 'adds' | 'retires' | 'administers';
  /** Whether it is an MCP tool. The policy, not this flag, is what refuses an agent token elsewhere. */
  tool: boolean;
}
