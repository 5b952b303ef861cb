export const COMMIT_HANDLERS = {};
