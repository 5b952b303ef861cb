import type { Declaration } from '../declaration';

export const graphOperations = {} satisfies Record<string, Declaration>;
