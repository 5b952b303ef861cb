export const upkeepOperations = {};
