export const COMMIT_APPLIERS = {};
