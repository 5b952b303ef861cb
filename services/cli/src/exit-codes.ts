export const EXIT = { fine: 0, gateFailed: 1, failed: 2 } as const;
