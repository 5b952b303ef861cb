import type { Declaration } from '../declaration';

export const feedbackOperations = {} satisfies Record<string, Declaration>;
