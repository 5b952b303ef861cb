import type { Declaration } from '../declaration';

export const codeOperations = {} satisfies Record<string, Declaration>;
