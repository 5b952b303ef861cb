export const forgettingOperations = {};
