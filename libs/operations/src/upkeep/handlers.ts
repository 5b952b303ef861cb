export const UPKEEP_HANDLERS = {};
