import type { Declaration } from '../declaration';

export const importOperations = {} satisfies Record<string, Declaration>;
