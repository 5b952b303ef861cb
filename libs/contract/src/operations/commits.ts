import type { Declaration } from '../declaration';

export const commitOperations = {} satisfies Record<string, Declaration>;
