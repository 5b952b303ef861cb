export const FORGETTING_HANDLERS = {};
