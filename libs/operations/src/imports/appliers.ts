export const IMPORT_APPLIERS = {};
