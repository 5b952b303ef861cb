export const IMPORT_HANDLERS = {};
